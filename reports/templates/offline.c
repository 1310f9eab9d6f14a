int main(void) {
  const size_t size = sizeof kernel_source - 1;
  FILE *file = fopen("repro-kernel.cl", "wb");
  if (!file || fwrite(kernel_source, 1, size, file) != size || fclose(file) != 0)
    give_up("repro-kernel.cl");

  set_environment();
  char *command[] = {
{{#words}}
      {{item}},
{{/words}}
      NULL};
  fputs("stage build\n", stderr);
  execvp(command[0], command);
  give_up(command[0]);
}
