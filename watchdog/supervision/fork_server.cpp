#include "watchdog/supervision/fork_server.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/text.hpp"
#include "watchdog/fork_request.hpp"

namespace clstress {
namespace {

bool is_device_or_socket(const std::string& open_file) {
  const bool is_harmless = open_file == "/dev/null" || open_file.ends_with("random") ||
                           open_file.starts_with("/dev/pts/");
  return !is_harmless && (open_file.starts_with("/dev/") || open_file.starts_with("socket:"));
}

}  // namespace

WorkerRequest warm_up_request(Depth depth) {
  const KernelSignature kernel{
      .name = "warm_up",
      .arguments = {{.name = "data", .kind = ArgumentKind::global, .type = "float", .bytes = 4}}};
  return {.source =
              "kernel void warm_up(global float* data) {\n"
              "  data[get_global_id(0)] = fmax(data[get_global_id(0)], 1.0f);\n"
              "}\n",
          .depth = depth,
          .launches = {plan_launch(kernel, {})}};
}

bool can_be_forked(pid_t process) {
  std::error_code ended;
  for (fs::directory_iterator file(fmt::format("/proc/{}/fd", process), ended);
       file != fs::directory_iterator(); file.increment(ended)) {
    if (file->path().filename() == std::to_string(worker_descriptor)) continue;
    std::error_code closed;
    if (is_device_or_socket(fs::read_symlink(file->path(), closed))) return false;
  }
  return std::ranges::none_of(read_mappings(process), [](const Mapping& mapping) {
    // Only the size of Mesa's cache is kept there, and the cache is closed by now.
    return mapping.shared && mapping.writable &&
           !contains(mapping.path, "/mesa_shader_cache/index");
  });
}

bool ForkServer::freeze(const Limits& limits, double deadline) {
  WorkerProgress progress;
  worker_.exchange(limits, deadline, fork_server_request, progress);
  const std::optional<std::size_t> threads = progress.ready ? process_.freeze_root() : std::nullopt;
  threads_ = static_cast<std::uint32_t>(threads.value_or(0));
  return threads.has_value();
}

WorkerConnection ForkServer::request_fork() {
  auto [ours, theirs] = make_socket_pair();
  send_fork_request(worker_.socket(), {std::move(theirs), threads_});
  return {process_, std::move(ours)};
}

}  // namespace clstress
