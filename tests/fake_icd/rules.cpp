#include <fcntl.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "tests/fake_icd/fake_icd.hpp"

namespace fake_icd {
namespace {

std::vector<std::string> pieces_of(const std::string& text, char separator) {
  std::vector<std::string> pieces(1);
  for (const char c : text) {
    if (c == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  return pieces;
}

std::vector<std::string> rules_for(const Source& source) {
  std::vector<std::string> rules;
  const std::string& text = source.text;
  for (std::size_t at = 0; (at = text.find("fake:", at)) != std::string::npos;) {
    at += std::strlen("fake:");
    rules.push_back(text.substr(at, text.find_first_of(" \t\r\n*\"", at) - at));
  }

  const auto holds = [all = text + '\n' + source.options](const std::string& condition) {
    const bool negated = condition.starts_with('!');
    return (all.find(condition.substr(negated ? 1 : 0)) == std::string::npos) == negated;
  };
  const char* listed = std::getenv("FAKE_ICD_RULES");
  for (const std::string& line : pieces_of(listed != nullptr ? listed : "", '\n')) {
    const std::vector<std::string> parts = pieces_of(line, '@');
    if (std::all_of(parts.begin() + 1, parts.end(), holds)) rules.push_back(parts.front());
  }
  return rules;
}

unsigned next_turn() {
  unsigned turn = 0;
  if (const char* path = std::getenv("FAKE_ICD_COUNTER"); path != nullptr) {
    const int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (write(file, ".", 1) == 1) turn = static_cast<unsigned>(lseek(file, 0, SEEK_CUR) - 1);
    close(file);
    return turn;
  }
  return getrandom(&turn, sizeof turn, 0) > 0 ? turn : 0;
}

bool is_due(const std::string& when, const Source& source) {
  if (when.starts_with("after=")) return source.earlier_programs >= std::stoi(when.substr(6));
  const std::vector<std::string> share = pieces_of(when, '/');
  return share.size() != 2 || next_turn() % std::stoul(share[1]) < std::stoul(share[0]);
}

}  // namespace

bool has_mode(const char* mode) {
  const char* modes = std::getenv("FAKE_ICD_MODE");
  return modes != nullptr && std::strstr(modes, mode) != nullptr;
}

int enter_stage(const std::string& stage, Source& source) {
  for (const std::string& rule : rules_for(source)) {
    std::vector<std::string> parts = pieces_of(rule, ':');
    parts.resize(3);
    if (parts[0] != stage || !is_due(parts[2], source)) continue;
    std::vector<std::string> fault = pieces_of(parts[1], '=');
    fault.resize(2);
    if (const int code = commit_fault(fault[0], fault[1], source.log); code != 0) return code;
  }
  return 0;
}

}  // namespace fake_icd
