// Looks materials up in program-scope tables and mixes their colours.
typedef struct {
  char name[6];
  float3 colour;
  short bands[2];
} Material;

constant Material materials[] = {
    {"chalk", (float3)(0.9f, 0.9f, 0.8f), {12, -3}},
    {"moss", (float3)(0.2f, 0.5f, 0.1f), {7}},
    {.name = "slate", .bands = {[1] = 40}},
};
constant uchar dither[2][2] = {{0, 2}, {3, 1}};
constant uint material_count = sizeof materials / sizeof materials[0];

kernel void paint(global const uint *indices, global float3 *colours, global char *initials,
                  uint shift) {
  size_t id = get_global_id(0);
  constant Material *material = &materials[(indices[id] + shift + id) % material_count];
  float noise = dither[id & 1][shift & 1] * material->bands[id & 1] / 255.0f;
  colours[id] = material->colour + noise;
  initials[id] = material->name[0];
}
