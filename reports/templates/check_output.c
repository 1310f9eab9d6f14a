  static char found[1 << 20];
  const char *expected =
      {{expected}};
  fflush(stdout);
  rewind(output);
  int is_right = fread(found, 1, sizeof found - 1, output) == strlen(expected);
  /* Work-items print in any order, so this counts how often each {{piece}} occurs. */
{{#by_lines}}
#define LENGTH(line) (strcspn(line, "\n") + (strchr(line, '\n') != NULL))
  for (const char *line = expected; is_right && *line; line += LENGTH(line)) {
    int surplus = 0;
    for (const char *at = found; *at; at += LENGTH(at)) surplus += !strncmp(at, line, LENGTH(line));
    for (const char *at = expected; *at; at += LENGTH(at))
      surplus -= !strncmp(at, line, LENGTH(line));
    is_right = surplus == 0;
  }
{{/by_lines}}
{{^by_lines}}
  int surplus[256] = {0};
  for (const char *at = found; *at; at++) surplus[(unsigned char)*at]++;
  for (const char *at = expected; *at; at++) is_right &= surplus[(unsigned char)*at]-- > 0;
{{/by_lines}}
  if (is_right) return 0;
  errx(1, "wrong result: the kernel prints\n%s\nbut should, in any order,\n%s", found, expected);
