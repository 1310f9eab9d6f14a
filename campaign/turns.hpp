// How the supervisor shares the cores and the runs among its engines: each works only in its turn.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clstress {

struct Turn {
  std::uint64_t quota = 0;  // The most cases to run; with none, there is only triage to do.
};

// An engine sends one when it is ready for its first turn, and after each.
struct TurnReport {
  std::uint64_t runs = 0;
  bool worked = true;
  bool has_triage = false;
};

// The first byte of an engine's message: a TurnReport follows, or the words for what it now does.
constexpr char report_mark = 'r';
constexpr char activity_mark = 'a';

// Both ends are the same executable, so a message is the bytes of its struct.
template <class Message>
std::string packed(const Message& message) {
  return {reinterpret_cast<const char*>(&message), sizeof message};
}

template <class Message>
Message unpacked(std::string_view bytes) {
  Message message;
  bytes.copy(reinterpret_cast<char*>(&message), sizeof message);
  return message;
}

}  // namespace clstress
