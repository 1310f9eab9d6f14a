// An alias analysis that visits every inlined copy of a helper which reads a global word and stores
// it back, and that never settles when such a copy is in a loop.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>
#include <map>
#include <span>
#include <vector>

#include "tests/field_icd/field_icd.hpp"

namespace field_icd {
namespace {

using Words = std::span<const std::string>;

constexpr double seconds_for_a_copy = 0.0002;

std::vector<std::string> words_of(const std::string& source) {
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::vector<std::string> words;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (source.compare(i, 2, "//") == 0) {
      i = std::min(source.find('\n', i), source.size());
    } else if (i > 0 && is_in_name(source[i]) && is_in_name(source[i - 1])) {
      words.back() += source[i];
    } else if (std::isspace(static_cast<unsigned char>(source[i])) == 0) {
      words.emplace_back(1, source[i]);
    }
  }
  return words;
}

bool has(Words words, const std::string& word) { return std::ranges::count(words, word) != 0; }

// `p[i] = ... p ...;` or `*p = ... p ...;`
bool stores_what_it_reads(Words body) {
  for (auto start = body.begin(), end = start; start != body.end(); start = end) {
    end = std::find_if(start + 1, body.end(), [](const std::string& word) {
      return word == ";" || word == "{" || word == "}";
    });
    const Words statement(start + 1, end);
    const auto equals = std::ranges::find(statement, "=");
    if (statement.size() < 4 || equals == statement.end()) continue;
    if (statement[0] == "*" ? has({equals, statement.end()}, statement[1])
                            : statement[1] == "[" && has({equals, statement.end()}, statement[0])) {
      return true;
    }
  }
  return false;
}

// How many copies the analysis visits in the costliest kernel.
double visits_for(const std::string& source) {
  const std::vector<std::string> words = words_of(source);
  std::map<std::string, double> visits;
  double most = 0;
  int depth = 0;
  auto head = words.begin();
  auto body = head;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "{" && depth++ == 0) body = word;
    if (*word == ";" && depth == 0) head = word + 1;
    if (*word != "}" || --depth != 0) continue;
    const Words header(head, body);
    const bool is_kernel = has(header, "kernel") || has(header, "__kernel");
    const bool updates = !is_kernel && (has(header, "global") || has(header, "__global")) &&
                         stores_what_it_reads({body, word});
    double own = updates ? 1 : 0;
    bool follows_loop = false;
    for (const std::string& inner : Words(body, word)) {
      follows_loop |= inner == "for" || inner == "while";
      if (visits.contains(inner)) own += follows_loop ? INFINITY : visits[inner];
    }
    const auto list = std::ranges::find(header, "(");
    if (own > 0 && list != header.end() && list != header.begin()) visits[*(list - 1)] = own;
    if (is_kernel) most = std::max(most, own);
    head = word + 1;
  }
  return most;
}

void analyse_aliases(double seconds) {
  const std::clock_t start = std::clock();
  for (volatile unsigned work = 1;
       work % 65536 != 0 || static_cast<double>(std::clock() - start) < seconds * CLOCKS_PER_SEC;) {
    work = work + 1;
  }
}

}  // namespace

void hang_on_read_modify_write(cl_icd_dispatch& table) {
  table.clBuildProgram = [](cl_program program, auto... rest) {
    const cl_int status = real.clBuildProgram(program, rest...);
    if (status == CL_SUCCESS) analyse_aliases(visits_for(source_of(program)) * seconds_for_a_copy);
    return status;
  };
}

}  // namespace field_icd
