#include "watchdog/protocol.hpp"

#include "core/json.hpp"
#include "watchdog/device_list.hpp"

namespace clstress {

CLSTRESS_DEFINE_JSON(WorkerRequest, source, options, depth, route, spirv, launches, read_back,
                     builders, link_options, only_kernel)
CLSTRESS_DEFINE_JSON(AddressRange, begin, end)
CLSTRESS_DEFINE_JSON(WorkerResult, failed_call, error_code, error_name, stage, log, guards_damaged,
                     not_run, buffers, printed)
CLSTRESS_DEFINE_JSON(WorkerReport, kind, pid, stage, kernel, guards, result)
CLSTRESS_DEFINE_JSON(DeviceList, devices, platforms, library, problem)

namespace {

template <class Message>
std::string to_cbor(const Message& message) {
  std::string bytes;
  Json::to_cbor(Json(message), bytes);
  return bytes;
}

template <class Message>
Message from_cbor(std::string_view bytes) {
  try {
    return Json::from_cbor(bytes).get<Message>();
  } catch (const Json::exception& error) {
    throw Error("a worker's message is damaged: {}", json_error_text(error));
  }
}

}  // namespace

std::string encode(const WorkerRequest& request) { return to_cbor(request); }
std::string encode(const WorkerReport& report) { return to_cbor(report); }
std::string encode(const DeviceList& list) { return to_cbor(list); }

WorkerRequest decode_request(std::string_view message) { return from_cbor<WorkerRequest>(message); }
WorkerReport decode_report(std::string_view message) { return from_cbor<WorkerReport>(message); }
DeviceList decode_device_list(std::string_view message) { return from_cbor<DeviceList>(message); }

}  // namespace clstress
