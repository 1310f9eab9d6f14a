// printf. Its text is fixed unless it shows an address or an open value, or rounds a float.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "reference/builtin_call.hpp"

namespace clstress::reference {
namespace {

struct Conversion {
  std::string prefix;  // From the % to the precision.
  unsigned lanes = 1;
  unsigned bytes = 0;  // What the length modifier says, if there is one.
  char letter = 0;
};

[[noreturn]] void refuse_format() { undefined("a printf format that does not suit its arguments"); }

std::string string_at(const BuiltinCall& call, const Value& pointer) {
  if (pointer.object == nullptr || !pointer.object->name.empty() ||
      pointer.object->space != ir::Space::constant) {
    unknown("a printf string that is not a literal");
  }
  std::string text;
  for (Value character;; text += static_cast<char>(character.scalar.bits)) {
    call.item.load(pointer, text.size(), {ir::Kind::unsigned_integer, 1, 1}, 1, 0, &character);
    call.run.budget.spend(1);
    if (character.scalar.bits == 0) return text;
  }
}

Conversion take_conversion(std::string_view& format) {
  const auto take_while = [&](std::string_view allowed) {
    const std::string_view taken = format.substr(0, format.find_first_not_of(allowed));
    format.remove_prefix(taken.size());
    return std::string(taken);
  };
  const auto take = [&](std::string_view text) {
    const bool is_next = format.starts_with(text);
    if (is_next) format.remove_prefix(text.size());
    return is_next;
  };
  const auto take_number = [&] {
    std::string digits = take_while("0123456789");
    if (digits.size() > 2) unknown("a very wide printf field");
    return digits;
  };
  Conversion conversion{"%" + take_while("-+ #0")};
  conversion.prefix += take_number();
  if (take(".")) conversion.prefix += "." + take_number();
  const bool is_vector = take("v");
  if (is_vector) conversion.lanes = std::stoul("0" + take_number());
  conversion.bytes = take("hh") ? 1 : take("hl") ? 4 : take("h") ? 2 : take("l") ? 8 : 0;
  if (format.empty() ||
      (is_vector ? conversion.bytes == 0 || conversion.lanes < 2 : conversion.bytes == 4)) {
    refuse_format();
  }
  conversion.letter = format[0];
  format.remove_prefix(1);
  return conversion;
}

template <typename Argument>
std::string formatted(const std::string& format, Argument argument) {
  std::string text(std::snprintf(nullptr, 0, format.c_str(), argument), '\0');
  text.resize(std::snprintf(text.data(), text.size() + 1, format.c_str(), argument));
  return text;
}

std::optional<std::string> print_lane(const BuiltinCall& call, const Conversion& conversion,
                                      const Value& value, ir::Type type) {
  const char letter = conversion.letter;
  const auto is_one_of = [&](std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  const bool is_text = is_one_of("cs"), is_float = is_one_of("aAeEfFgG");
  if (type.lanes != conversion.lanes || (type.lanes > 1 && type.bytes != conversion.bytes) ||
      (type.kind == ir::Kind::pointer) != is_one_of("sp") ||
      (type.kind == ir::Kind::floating) != is_float || !(is_float || is_one_of("diouxXcsp")) ||
      (is_one_of("csp") && conversion.bytes != 0) ||
      (is_one_of("diuc") && conversion.prefix.find('#') != std::string::npos) ||
      (is_one_of("diouxXc") && (type.bytes == 8) != (conversion.bytes == 8))) {
    refuse_format();
  }
  const bool is_range =
      is_float && value.scalar.precision == Scalar::Precision::range && !value.scalar.may_be_nan;
  if ((!value.is_exact() && !is_range) || is_one_of("paA")) return {};
  if (is_text && conversion.prefix.find_first_of("+ #") != std::string::npos) return {};
  if (is_text && (conversion.prefix.starts_with("%0") || conversion.prefix.starts_with("%-0")))
    return {};
  if (letter == 's') return formatted(conversion.prefix + 's', string_at(call, value).c_str());
  if (letter == 'c') {
    const auto character = static_cast<int>(value.scalar.bits & 0xff);
    if (character == 0 || character > 127) return {};
    return formatted(conversion.prefix + 'c', character);
  }
  if (is_float) {
    const double number = real_of(value.scalar.bits, type);
    std::string text = formatted(conversion.prefix + letter, number);
    const double high = is_range ? real_of(value.scalar.high, type) : number;
    if (!(std::fabs(number) < 1e9) || text != formatted(conversion.prefix + letter, high))
      return {};
    // C asks for correct rounding only as a recommendation, and only for so many digits.
    call.run.prints_rounded_float |= is_range || number * 0x1p12 != std::floor(number * 0x1p12) ||
                                     std::strtod(text.c_str(), nullptr) != number;
    return text;
  }
  const ir::Type shown{is_one_of("di") ? ir::Kind::signed_integer : ir::Kind::unsigned_integer,
                       static_cast<std::uint8_t>(conversion.bytes == 0 ? 4 : conversion.bytes), 1};
  const WideInteger number = number_in(integer_value(number_in(value, type), shown), shown);
  return formatted(conversion.prefix + "ll" + letter, static_cast<long long>(number));
}

}  // namespace

void call_printf(const BuiltinCall& call) {
  call.item.require_certain();
  Run& run = call.run;
  const std::string whole = string_at(call, call.value(0));
  std::string text;
  std::size_t next = 1;
  for (std::string_view format = whole; !format.empty();) {
    const bool is_escape = format.starts_with("%%");
    if (format[0] != '%' || is_escape) {
      text += format[0];
      format.remove_prefix(is_escape ? 2 : 1);
      continue;
    }
    format.remove_prefix(1);
    const Conversion conversion = take_conversion(format);
    if (next == call.count()) refuse_format();
    for (unsigned i = 0; i < call.type(next).lanes; ++i) {
      const auto lane = print_lane(call, conversion, call.lanes(next)[i], call.type(next));
      if (!lane) run.printed.reset();
      text += (i == 0 ? "" : ",") + lane.value_or("");
      run.budget.spend(20);
    }
    ++next;
  }
  // A device's buffer may be full after so much, with what it keeps beside each text.
  const std::uint64_t most_bytes = run.executable.rules.embedded_profile ? 512 : 256 << 10;
  run.printed_bytes += text.size() + 16 * call.count();
  if (run.printed_bytes > most_bytes) run.printed.reset();
  if (run.printed) run.printed->push_back(std::move(text));
  call.give(Value::any());  // It may fail.
}

}  // namespace clstress::reference
