#include "language/wire.hpp"

#include <cstring>
#include <type_traits>

#include "core/error.hpp"

namespace clstress {
namespace {

// One list of members for each type serves both directions.
void members(auto& io, Dialect& v) {
  io(v.versions, v.extensions, v.address_bits, v.embedded_profile);
}
void members(auto& io, ParseRequest& v) { io(v.task, v.source, v.options, v.folder, v.dialect); }
void members(auto& io, Diagnostic& v) { io(v.severity, v.kind, v.text, v.file, v.line); }
void members(auto& io, KernelSignature& v) { io(v.name, v.arguments, v.required_group); }
void members(auto& io, OverloadRecord& v) { io(v.name, v.of_compiler, v.is_pure, v.types); }
void members(auto& io, KernelArgument& v) {
  io(v.name, v.kind, v.type, v.bytes, v.fields, v.access, v.channel);
}
void members(auto& io, TypeRecord& v) {
  Type& t = v.type;
  io(v.element, v.declaration, t.kind, t.name, t.space, t.is_const, t.is_volatile, t.is_restrict,
     t.is_signed, t.count, t.bytes, t.access);
}
void members(auto& io, NodeRecord& v) {
  Node& n = v.node;
  io(v.parent, v.target, v.type, v.converted, n.kind, n.editable, n.range, n.name_range,
     n.type_range, n.list_range, n.name, n.value, n.is_kernel, n.is_static, n.is_inline,
     n.is_postfix, n.is_arrow, n.is_lvalue, n.is_read, n.has_side_effects, n.needs_constant,
     n.is_cxx);
}
void members(auto& io, ir::Variable& v) {
  io(v.name, v.bytes, v.alignment, v.space, v.is_const, v.scope_begin, v.scope_end);
}
void members(auto& io, ir::Call& v) { io(v.name, v.function, v.arguments, v.is_result_used); }
void members(auto& io, ir::Layout& v) { io(v.bytes, v.padding); }
void members(auto& io, ir::Function& v) {
  io(v.name, v.parameters, v.registers, v.variables, v.blocks, v.code);
}
void members(auto& io, ir::Module& v) {
  io(v.functions, v.variables, v.calls, v.layouts, v.messages, v.files);
}
void members(auto& io, TextOrigin& v) { io(v.offset, v.line, v.file); }
void members(auto& io, TopLevelDeclaration& v) {
  io(v.range, v.tokens, v.shares_range, v.names, v.is_kernel, v.is_definition, v.parameters);
}
void members(auto& io, Outline& v) { io(v.text, v.origins, v.declarations, v.pasted_macros); }
void members(auto& io, ParseReply& v) {
  io(v.diagnosis.diagnostics, v.text, v.kernels, v.types, v.nodes, v.overloads, v.module,
     v.outline);
}

template <bool reading>
struct Archive {
  std::conditional_t<reading, std::string_view, std::string> bytes;

  void operator()(auto&... values) { (transfer(values), ...); }

  void copy(void* data, std::size_t size) {
    if constexpr (reading) {
      if (size > bytes.size()) throw Error("the parser's message is cut short; build again");
      std::memcpy(data, bytes.data(), size);
      bytes.remove_prefix(size);
    } else {
      bytes.append(static_cast<const char*>(data), size);
    }
  }

  template <class T>
  void transfer(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      copy(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      auto count = static_cast<std::uint32_t>(value.size());
      copy(&count, sizeof count);
      value.resize(count);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        if (count != 0) copy(value.data(), count * sizeof(typename T::value_type));
      } else {
        for (auto& element : value) transfer(element);
      }
    } else {
      members(*this, value);
    }
  }
};

std::string write_message(auto& message) {
  Archive<false> archive;
  archive(message);
  return std::move(archive.bytes);
}

template <class Message>
Message read_message(std::string_view bytes) {
  Message message;
  Archive<true>{bytes}(message);
  return message;
}

}  // namespace

std::string encode(ParseRequest request) { return write_message(request); }
std::string encode(ParseReply reply) { return write_message(reply); }
ParseRequest decode_parse_request(std::string_view bytes) {
  return read_message<ParseRequest>(bytes);
}
ParseReply decode_reply(std::string_view bytes) { return read_message<ParseReply>(bytes); }

}  // namespace clstress
