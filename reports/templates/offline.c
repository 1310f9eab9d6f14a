int main(void) {
  FILE *file = fopen("repro-kernel.cl", "wb");
  if (!file || fwrite(source, 1, {{length}}, file) != {{length}} || fclose(file) != 0)
    err(2, "repro-kernel.cl");
{{settings}}  char *command[] = {
      {{words}}};
  execvp(command[0], command);
  err(2, "%s", command[0]);
}
