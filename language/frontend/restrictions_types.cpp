// Reserved types and names, and types that need a version, an extension or a device's support.
#include <llvm/Support/Regex.h>

#include "language/frontend/restrictions.hpp"
#include "language/portability.hpp"

namespace clstress::frontend {
namespace {

// These are as wide as an address, whether or not the device has `long`.
bool is_address_sized(const clang::TypedefNameDecl& alias) {
  return llvm::is_contained({"size_t", "ptrdiff_t", "intptr_t", "uintptr_t"}, alias.getName());
}

bool is_reserved_type_name(llvm::StringRef name) {
  static const llvm::Regex reserved(
      "^((u?(char|short|int|long)|half|float|double|bool|quad)[0-9]+|quad|"
      "(float|double)[0-9]+x[0-9]+)$");
  static constexpr std::array other_types{"uchar",
                                          "ushort",
                                          "uint",
                                          "ulong",
                                          "size_t",
                                          "ptrdiff_t",
                                          "intptr_t",
                                          "uintptr_t",
                                          "sampler_t",
                                          "event_t",
                                          "cl_mem_fence_flags"};
  if (llvm::is_contained(other_types, name)) return true;
  // The shortest is "int2".
  return name.size() >= 4 && (llvm::isDigit(name.back()) || name == "quad") && reserved.match(name);
}

}  // namespace

// For a type that the program spells. A typedef of the program's is checked where it is used too.
void Restrictions::check_type(clang::QualType type, clang::SourceLocation where) {
  bool is_pointee = false;
  while (!type.isNull()) {
    const clang::Type* plain = type.getTypePtr();
    if (const auto* alias = llvm::dyn_cast<clang::TypedefType>(plain)) {
      if (is_address_sized(*alias->getDecl())) return;
      type = alias->desugar();
    } else if (!plain->isCanonicalUnqualified() &&
               plain->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr() != plain) {
      type = plain->getLocallyUnqualifiedSingleStepDesugaredType();
    } else if (llvm::isa<clang::PointerType, clang::ReferenceType>(plain)) {
      type = plain->getPointeeType();
      is_pointee = true;
    } else if (const auto* array = llvm::dyn_cast<clang::ArrayType>(plain)) {
      type = array->getElementType();
    } else if (const auto* vector = llvm::dyn_cast<clang::VectorType>(plain)) {
      type = vector->getElementType();
      is_pointee = false;
    } else if (const auto* pipe = llvm::dyn_cast<clang::PipeType>(plain)) {
      type = pipe->getElementType();
    } else if (const auto* atomic = llvm::dyn_cast<clang::AtomicType>(plain)) {
      type = atomic->getValueType();
      if (context_.getTypeSize(type) == 64) {
        require_extension(Severity::extension, "cl_khr_int64_base_atomics", "a 64-bit atomic type",
                          where);
      }
    } else {
      if (llvm::isa<clang::ComplexType>(plain)) {
        report(Severity::forbidden, "reserved-type", where,
               "complex types are reserved in OpenCL C");
      } else if (const auto* builtin = llvm::dyn_cast<clang::BuiltinType>(plain)) {
        // A pointer to half needs no extension: it is what vload_half takes.
        if (!is_pointee || !builtin->isHalfType()) check_builtin_type(*builtin, where);
      }
      return;
    }
  }
}

void Restrictions::check_builtin_type(const clang::BuiltinType& type, clang::SourceLocation where) {
  const auto name = [&] { return type.getName(context_.getPrintingPolicy()).str(); };
  switch (type.getKind()) {
    case clang::BuiltinType::LongLong:
    case clang::BuiltinType::ULongLong:
    case clang::BuiltinType::LongDouble:
      report(Severity::forbidden, "reserved-type", where,
             fmt::format("'{}' is a reserved type in OpenCL C", name()));
      break;
    case clang::BuiltinType::Long:
    case clang::BuiltinType::ULong:
      if (!has_64_bit_integers(dialect_)) {
        report(Severity::forbidden, Diagnosis::unsupported_kind, where,
               "the target has the embedded profile, and no 64-bit integers");
      }
      break;
    case clang::BuiltinType::Half:
      require_extension(Severity::forbidden, "cl_khr_fp16", "a value of type half", where);
      break;
    case clang::BuiltinType::Float16:
    case clang::BuiltinType::BFloat16:
      report(Severity::extension, "compiler-type", where,
             fmt::format("'{}' is a compiler's type, not OpenCL's", name()));
      break;
    default:
      if (type.isImageType() || type.isSamplerT()) check_image_type(type, where);
  }
}

void Restrictions::check_image_type(const clang::BuiltinType& type, clang::SourceLocation where) {
  const llvm::StringRef name = type.getName(context_.getPrintingPolicy());
  if (!dialect_.has("__opencl_c_images")) {
    report(Severity::forbidden, Diagnosis::unsupported_kind, where,
           "the target does not support images");
  } else if (version_ < 120 && type.isImageType() && !name.ends_with("image2d_t") &&
             !name.ends_with("image3d_t")) {
    report(Severity::forbidden, Diagnosis::unsupported_kind, where,
           fmt::format("'{}' needs OpenCL C 1.2", name.split(' ').second.str()));
  } else if (name.contains("msaa")) {
    require_extension(Severity::extension, "cl_khr_gl_msaa_sharing", "a multi-sample image", where);
  } else if (version_ < 200 && name.contains("depth")) {
    require_extension(Severity::extension, "cl_khr_depth_images", "a depth image", where);
  } else if (version_ < 200 && type.getKind() == clang::BuiltinType::OCLImage3dWO) {
    require_extension(Severity::extension, "cl_khr_3d_image_writes", "a write_only image3d_t",
                      where);
  }
}

void Restrictions::check_name(const clang::NamedDecl& declaration) {
  if (declaration.getIdentifier() == nullptr) return;
  const llvm::StringRef name = declaration.getName();
  if (is_reserved_type_name(name) || (version_ >= 200 && name == "uniform")) {
    report(Severity::forbidden, "reserved-name", declaration.getLocation(),
           fmt::format("'{}' is a reserved word in OpenCL C", name.str()));
  } else if (name == "complex" || name == "imaginary") {
    report(Severity::extension, "reserved-type-word", declaration.getLocation(),
           fmt::format("'{0}' may be a keyword, since '{0} float' is a reserved type", name.str()));
  }
}

}  // namespace clstress::frontend
