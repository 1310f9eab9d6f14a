// The bytes that a driver's code should have: those on disk, with a breakpoint on every site not
// yet reached. The sites are its functions, and the blocks of the functions that have been reached.
// It is independent of any process, so no function is decoded twice.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "watchdog/site_set.hpp"
#include "watchdog/tracing/elf_image.hpp"
#include "watchdog/tracing/process_files.hpp"

namespace clstress {

struct CodeModule {
  ElfImage image;
  Site first_site = 0;  // That of offset 0.
  CodeRange code;       // From its first function to the end of its last.
  std::vector<bool> decoded;
};

// Bytes that have changed.
struct CodePatch {
  const CodeModule* module = nullptr;
  CodeRange range;
};

class DriverCode {
 public:
  // Null for a file that is no part of a driver, or cannot take breakpoints.
  const CodeModule* module_in(const MappedFile& file);

  bool is_site(Site site) const { return sites_.contains(site); }
  const SiteSet& reached() const { return reached_; }
  CodePatch reach(Site site);
  // Makes these the sites that have been reached.
  std::vector<CodePatch> set_reached(const SiteSet& reached);
  // While disabled, render() gives the original bytes.
  void set_enabled(bool enabled) { enabled_ = enabled; }
  bool is_enabled() const { return enabled_; }

  // Fills `bytes`, whose storage is used again.
  void render(const CodePatch& patch, std::vector<std::uint8_t>& bytes) const;

 private:
  const CodeModule* load(const std::string& path);
  CodeRange decode(CodeModule& module, std::size_t function);
  CodeModule* module_of(Site site);

  std::map<std::string, const CodeModule*> files_;  // By MappedFile::key.
  std::map<Site, CodeModule> modules_;
  SiteSet sites_;
  SiteSet reached_;
  bool enabled_ = true;
};

}  // namespace clstress
