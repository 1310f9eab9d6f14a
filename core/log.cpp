#include "core/log.hpp"

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "core/control_characters.hpp"

namespace clstress::log {
namespace {

spdlog::level::level_enum spdlog_level(Level level) {
  switch (level) {
    case Level::debug: return spdlog::level::debug;
    case Level::info: return spdlog::level::info;
    default: return spdlog::level::warn;
  }
}

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    auto terminal = std::make_shared<spdlog::sinks::stderr_sink_mt>();
    terminal->set_pattern("%v");
    terminal->set_level(spdlog::level::info);
    spdlog::logger made("clstress", terminal);
    made.set_level(spdlog::level::debug);
    made.flush_on(spdlog::level::debug);
    return made;
  }();
  return instance;
}

}  // namespace

void write(Level level, std::string_view message) {
  logger().log(spdlog_level(level), "{}{}", level == Level::warning ? "warning: " : "",
               without_control_characters(message));
}

void show_from(Level level) { logger().sinks().front()->set_level(spdlog_level(level)); }

void stop_copying() { logger().sinks().resize(1); }

void copy_to(const std::filesystem::path& file) {
  constexpr std::size_t file_bytes = 1 << 20;
  auto sink = std::make_shared<spdlog::sinks::rotating_file_sink_mt>(file.string(), file_bytes, 2);
  sink->set_pattern("%Y-%m-%d %T %v");
  stop_copying();
  logger().sinks().push_back(std::move(sink));
}

}  // namespace clstress::log
