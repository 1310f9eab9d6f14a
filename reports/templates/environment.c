{{#account_home}}
  setenv("HOME", getpwuid(getuid())->pw_dir, 1);
{{/account_home}}
{{#environment}}
  setenv({{name}}, {{value}}, 1);
{{/environment}}
{{#withheld}}
  if (!getenv({{name}})) warnx("it was seen with %s set to a private value", {{name}});
{{/withheld}}
{{#restarts}}
  /* The dynamic linker reads its variables only when a program starts. */
  if (!getenv("RESTARTED") && setenv("RESTARTED", "1", 1) == 0) execvp(argv[0], argv);
{{/restarts}}
{{#library}}
  glob_t icd = {0}; /* The driver that failed is the default, if it is here. */
  glob({{library}}, GLOB_TILDE, NULL, &icd);
  if (icd.gl_pathc && !getenv("OCL_ICD_VENDORS")) setenv("OCL_ICD_FILENAMES", *icd.gl_pathv, 0);
  if (icd.gl_pathc && argc < 2) setenv("OCL_ICD_VENDORS", *icd.gl_pathv, 0);
{{/library}}
