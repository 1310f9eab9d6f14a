__attribute__((used)) kernel void k(image2d_t a) {}
