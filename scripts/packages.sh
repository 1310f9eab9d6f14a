# shellcheck shell=bash
# What the project needs from the system, and how to get it. Each entry is "package:what for".

# shellcheck disable=SC2034  # The scripts that source this file use the lists.
build_packages=(
  "g++:the C++ compiler" "cmake:the build" "make:the build"
  "ocl-icd-opencl-dev:the OpenCL loader and headers"
  "libclang-19-dev:Clang's libraries, which parse kernels" "llvm-19-dev:LLVM's, which Clang's need"
  "zlib1g-dev:a library that LLVM needs" "libzstd-dev:a library that LLVM needs"
  "libclang-rt-19-dev:libFuzzer" "libdw-dev:stack traces" "libzydis-dev:decoding a driver's code"
  "nlohmann-json3-dev:JSON" "libspdlog-dev:logs" "libcli11-dev:the command line"
  "libxxhash-dev:naming cases by their content" "libkainjow-mustache-dev:report templates"
  "libdtl-dev:diffs in reports" "libmpfr-dev:the exact values of math functions"
  "spirv-tools:reading and optimising SPIR-V" "spirv-headers:SPIR-V's opcodes"
)

test_packages=(
  "libgtest-dev:the tests" "libgmock-dev:the tests" "git:listing the files to lint" "jq:scripts"
  "clang-19:the lint, and an offline target" "clang-format-19:the lint" "clang-tidy-19:the lint"
  "shellcheck:the lint" "chromium:testing the report page"
  "cmark-gfm:reading reports as GitHub does" "libxml2-utils:reading JUnit" "patch:applying diffs"
  "pocl-opencl-icd:a driver to test on" "mesa-opencl-icd:two drivers to test on"
  "oclgrind:a driver to test on, and the referee" "intel-opencl-icd:the offline compiler ocloc"
  "clang-15:the SPIR-V route" "llvm-spirv-15:the SPIR-V route" "clinfo:an application to capture"
  "llvm-19:opt, llc and llvm-dis, for culprits" "llvm-19-tools:lit, for exported tests"
  "groff-base:reading the man page" "zsh:testing completion" "fish:testing completion"
)

# install_packages ENTRY...: installs those that are missing, saying what and why.
install_packages() {
  local entry missing=() root=()
  if ! grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release; then
    echo "This is not Debian 12, so nothing is installed. If the build fails, get your system's:"
    for entry in "$@"; do printf '  %-26s %s\n' "${entry%%:*}" "${entry#*:}"; done
    return
  fi
  for entry in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "${entry%%:*}" 2>/dev/null) != installed ]]; then
      ((${#missing[@]})) || echo "Installing with apt:"
      printf '  %-26s %s\n' "${entry%%:*}" "${entry#*:}"
      missing+=("${entry%%:*}")
    fi
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# PoCL 7 and Intel's CPU runtime are not in Debian.
conda_drivers=${CLSTRESS_TEST_DRIVERS:-$HOME/.cache/cl-drivers}

# Fails when they are missing and there is no micromamba to get them with.
install_conda_drivers() {
  local entry
  for entry in pocl7:pocl-cpu=7.1 intelcpu:intel-opencl-rt; do
    [[ ! -d $conda_drivers/${entry%%:*}/etc/OpenCL/vendors ]] || continue
    command -v micromamba >/dev/null || return 1
    echo "Installing ${entry#*:} from conda-forge into $conda_drivers"
    micromamba create -y -q -p "$conda_drivers/${entry%%:*}" -c conda-forge "${entry#*:}" || return 1
  done
}

# configure_build [FLAG...]: a new build/ compiles each target as one unit, which is much quicker
# from scratch. One that plain cmake has configured stays as it is.
configure_build() {
  local unity=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  [[ ! -f build/CMakeCache.txt ]] || unity=()
  cmake -B build --log-level=WARNING "${unity[@]}" "$@"
}
