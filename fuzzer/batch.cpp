#include "fuzzer/batch.hpp"

#include "core/json.hpp"
#include "language/joining.hpp"

namespace clstress {

std::string Candidate::key() const {
  return parsed_case.program->diagnosis.valid() ? joining_key(parsed_case.test) : "";
}

std::string encode_batch(std::span<const TestCase> cases) {
  std::string input;
  for (const TestCase& test : cases) {
    Json head = test;
    head["length"] = test.source.size();
    input += json_text(head) + "\n" + test.source;
  }
  return input;
}

std::vector<TestCase> decode_batch(std::string_view input) {
  std::vector<TestCase> cases;
  while (input.starts_with('{')) {
    const std::size_t start = input.find('\n') + 1;
    const Json head = parse_json(input.substr(0, start), "a batch");
    const std::size_t length = head.at("length");
    cases.emplace_back(head.get<TestCase>()).source = input.substr(start, length);
    input = input.substr(start + length);
  }
  return cases;
}

}  // namespace clstress
