static int real_stdout;

static FILE *capture_output(void) {
  FILE *file = tmpfile();
  fflush(stdout);
  if (!file || (real_stdout = dup(1)) < 0 || dup2(fileno(file), 1) < 0) give_up("redirecting stdout");
  return file;
}

/* Work-items print in any order, so this counts how often each {{piece}} occurs. */
static size_t piece_length(const char *text) { return {{#by_lines}}strcspn(text, "\n") + (strchr(text, '\n') != NULL){{/by_lines}}{{^by_lines}}*text != 0{{/by_lines}}; }

static size_t occurrences(const char *piece, const char *text) {
  size_t count = 0;
  for (const size_t length = piece_length(piece); *text; text += piece_length(text))
    count += piece_length(text) == length && memcmp(text, piece, length) == 0;
  return count;
}

static void check_output(FILE *file) {
  const char *expected =
      {{expected}};
  fflush(stdout);
  if (dup2(real_stdout, 1) < 0 || fseek(file, 0, SEEK_END) != 0) give_up("reading stdout");
  const size_t size = (size_t)ftell(file);
  char *found = allocate(size);
  rewind(file);
  if (fread(found, 1, size, file) != size || fclose(file) != 0) give_up("reading stdout");
  int is_right = size == strlen(expected);
  for (const char *piece = expected; is_right && *piece; piece += piece_length(piece))
    is_right = occurrences(piece, found) == occurrences(piece, expected);
  if (!is_right) {
    fprintf(stderr, "wrong result: the kernel prints\n%s\nbut should print, in any order,\n%s\n", found, expected);
    exit(1);
  }
  free(found);
}
