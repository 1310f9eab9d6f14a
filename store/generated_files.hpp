// The files that clstress writes into a folder in which people also work. A file that someone has
// edited is never overwritten: a hidden list holds the hashes of what clstress wrote.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/file_lock.hpp"
#include "core/files.hpp"

namespace clstress {

// Holds a lock on the folder's list.
class GeneratedFiles {
 public:
  // `last_written` names the file that clstress writes last. In a folder that has no list, a file
  // that is newer than that one counts as edited, and any other is kept as NAME.old when replaced.
  GeneratedFiles(fs::path folder, const std::string& last_written);

  // Writes files that belong together, by name. If one has been edited, they all stay as they are,
  // and content that has changed goes to NAME.new.
  void update(const std::map<std::string, std::string>& files);
  // Writes the file even if it has been edited, in which case the edit is kept as NAME.old.
  void replace(const std::string& name, const std::string& bytes);
  // Removes those of the files that have not been edited, and the list.
  void remove(const std::vector<std::string>& names);

 private:
  enum class State { generated, edited, unknown };

  State state_of(const std::string& name) const;
  bool holds(const std::string& name, const std::string& bytes) const;
  // False if these bytes are what was last generated for the name.
  bool add_to_list(const std::string& name, const std::string& bytes);

  fs::path folder_;
  FileLock lock_;
  fs::path last_written_;
  std::map<std::string, std::vector<std::string>> hashes_;  // By name; the latest comes last.
};

}  // namespace clstress
