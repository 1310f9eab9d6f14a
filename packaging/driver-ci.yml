# A GitLab CI job for a driver team: it fuzzes this commit's driver, and fails only for findings
# that the baseline does not have.
#
# It expects an earlier job, build-driver, to leave three things as artifacts: this commit's driver,
# the target branch's, and the clstress archive.
fuzz-compiler:
  needs: [build-driver]
  variables:
    DRIVER: install/etc/OpenCL/vendors
    BASELINE: baseline/etc/OpenCL/vendors
    FUZZ_TIME: 20m
  before_script:
    - mkdir -p tools
    - tar -xf clstress-*.tar.xz -C tools --strip-components 1
    - export PATH="$PWD/tools/bin:$PATH"
  script:
    - clstress doctor -t "./$DRIVER" -t "./$BASELINE" -o campaign
    - clstress fuzz -t "./$DRIVER" -o campaign --time "$FUZZ_TIME" --baseline "./$BASELINE" --fail-on new
  # These run whether or not the job has failed, in a shell of their own.
  after_script:
    - tools/bin/clstress report campaign --format junit -o findings.xml
    - tools/bin/clstress report campaign --format sarif -o findings.sarif
  artifacts:
    when: always
    paths: [campaign/report.html, campaign/findings, findings.sarif]
    reports:
      junit: findings.xml
