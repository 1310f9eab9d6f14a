#include "watchdog/discovery/drivers.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::uint64_t most_icd_bytes = 64 << 10;

bool is_icd_file(const fs::path& path) { return lower_case(path.extension().string()) == ".icd"; }

Driver library_driver(const std::string& library) {
  return {library, contains(library, "/") ? fs::absolute(library).string() : library};
}

Driver read_icd_file(const fs::path& file) {
  Driver driver{.origin = file};
  try {
    const std::string text = replace_all(read_file(file, most_icd_bytes), "\xef\xbb\xbf", "");
    const std::string_view lines = trim(text);
    const fs::path library = trim(lines.substr(0, lines.find('\n')));
    if (library.empty() || text.find('\0') != std::string::npos) {
      throw Error("it must hold one line of plain text, the name of a library");
    }
    const bool beside = library.has_parent_path() && !fs::exists(library);
    driver.library = library_driver(beside ? file.parent_path() / library : library).library;
  } catch (const std::exception& error) {
    driver.problem = error.what();
  }
  return driver;
}

// As Debian's loader reads it: a bare name is a file in the vendors folder, or else a library.
std::vector<Driver> chosen_vendors(const fs::path& chosen, const fs::path& system_folder) {
  std::error_code ignored;
  if (!chosen.has_parent_path() && fs::exists(system_folder / chosen, ignored)) {
    return drivers_at(system_folder / chosen);
  }
  if (fs::exists(chosen, ignored)) return drivers_at(chosen);
  if (!chosen.has_parent_path() && !is_icd_file(chosen)) return {library_driver(chosen)};
  return {{.origin = chosen, .problem = "OCL_ICD_VENDORS names it, but it does not exist"}};
}

// Oclgrind's packages install no .icd file, so that it never becomes an application's default
// device.
std::vector<Driver> unregistered_oclgrind() {
  for (const char* folder : {"/usr/lib/oclgrind", "/usr/local/lib", "/usr/lib64", "/usr/lib"}) {
    const fs::path library = fs::path(folder) / "liboclgrind-rt-icd.so";
    if (std::error_code ignored; fs::exists(library, ignored)) return {library_driver(library)};
  }
  return {};
}

}  // namespace

std::vector<Driver> drivers_at(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) {
    return {is_icd_file(path) ? read_icd_file(path) : Driver{path, fs::absolute(path)}};
  }
  std::vector<Driver> drivers;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
    if (is_icd_file(entry.path())) drivers.push_back(read_icd_file(entry.path()));
  }
  std::ranges::sort(drivers, {}, &Driver::origin);
  return drivers;
}

std::vector<Driver> installed_drivers(const std::map<std::string, std::string>& environment) {
  const auto variable = [&](const char* name) -> std::string {
    if (const auto given = environment.find(name); given != environment.end()) return given->second;
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  const std::string filenames = variable("OCL_ICD_FILENAMES");
  const std::string vendors = variable("OCL_ICD_VENDORS");
  std::string system_folder = variable("OPENCL_VENDOR_PATH");
  if (system_folder.empty()) system_folder = "/etc/OpenCL/vendors";

  std::vector<Driver> drivers;
  const auto add = [&](const std::vector<Driver>& more) {
    drivers.insert(drivers.end(), more.begin(), more.end());
  };
  for (const std::string_view library : split(filenames, ':')) {
    if (!library.empty()) add({library_driver(std::string(library))});
  }
  std::error_code ignored;
  if (!vendors.empty()) {
    add(chosen_vendors(vendors, system_folder));
  } else if (fs::is_directory(system_folder, ignored)) {
    add(drivers_at(system_folder));
  }
  if (filenames.empty() && vendors.empty()) add(unregistered_oclgrind());
  return drivers;
}

std::vector<Driver> all_known_drivers(const std::map<std::string, std::string>& environment) {
  std::vector<Driver> drivers = installed_drivers(
      {{"OCL_ICD_FILENAMES", ""}, {"OCL_ICD_VENDORS", ""}, {"OPENCL_VENDOR_PATH", ""}});
  for (const Driver& driver : installed_drivers(environment)) {
    if (std::ranges::count(drivers, driver.library, &Driver::library) == 0) {
      drivers.push_back(driver);
    }
  }
  return drivers;
}

}  // namespace clstress
