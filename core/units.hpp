// Durations and sizes as people type and read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clstress {

// "90", "0.5", "30s", "10m", "8h" or "2d", to seconds. Throws unless it is above zero.
double parse_duration(std::string_view text);
// "512M" or "4G" (also K, T, and a trailing B or iB), to bytes. Throws unless it is above zero.
std::uint64_t parse_size(std::string_view text);

std::string duration_text(double seconds);   // "0.4s", "12s", "3m 20s", "8h 05m"
std::string size_text(std::uint64_t bytes);  // "512M", "1.5G"

}  // namespace clstress
