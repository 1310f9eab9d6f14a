#include "tests/reports/browser.hpp"

#include <poll.h>
#include <unistd.h>

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "tests/support/paths.hpp"

namespace clstress::testing {

Browser::Browser() {
  require_available("chromium");
  auto [its_commands, commands] = make_pipe();
  auto [replies, its_replies] = make_pipe();
  commands_ = std::move(commands);
  replies_ = std::move(replies);
  Invocation invocation{
      .words = {"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                "--disable-background-networking", "--disable-component-update", "--disable-sync",
                "--remote-debugging-pipe",
                "--user-data-dir=" + (folder_.path() / "profile").string(), "about:blank"},
      .descriptors = {{3, its_commands.get()}, {4, its_replies.get()}}};
  if (geteuid() == 0) invocation.words.emplace_back("--no-sandbox");
  chromium_ = Process(invocation);
  its_replies.close();
  call("Browser.grantPermissions",
       {{"permissions", Json::array({"clipboardReadWrite", "clipboardSanitizedWrite"})}});
  const Json target = call("Target.createTarget", {{"url", "about:blank"}});
  session_ = call("Target.attachToTarget", {{"targetId", target["targetId"]}, {"flatten", true}})
                 .value("sessionId", "");
  call("Page.enable");
  call("Runtime.enable");
  call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  resize(1400, 900);
}

Json Browser::receive() {
  constexpr int most_milliseconds = 300'000;
  std::size_t end = 0;
  while ((end = unread_.find('\0')) == std::string::npos) {
    pollfd ready{.fd = replies_.get(), .events = POLLIN};
    std::array<char, 1 << 16> bytes{};
    const ssize_t count = poll(&ready, 1, most_milliseconds) == 1
                              ? read(replies_.get(), bytes.data(), bytes.size())
                              : 0;
    if (count <= 0) throw Error("Chromium does not answer");
    unread_.append(bytes.data(), static_cast<std::size_t>(count));
  }
  Json message = Json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);
  const std::string event = message.value("method", "");
  has_loaded_ |= event == "Page.loadEventFired";
  EXPECT_NE(event, "Runtime.exceptionThrown") << message;
  return message;
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json command{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) command["sessionId"] = session_;
  if (!write_all(commands_.get(), command.dump() + '\0')) throw Error("Chromium has ended");
  Json reply = receive();
  while (reply.value("id", 0) != calls_) reply = receive();
  if (reply.contains("error")) throw Error("{}: {}", method, reply["error"].dump());
  return reply["result"];
}

void Browser::load(const std::string& method, const Json& parameters) {
  has_loaded_ = false;
  call(method, parameters);
  while (!has_loaded_) receive();
}

void Browser::open(const std::string& page, const std::string& address) {
  const fs::path file = folder_.path() / fmt::format("report{}.html", ++pages_);
  write_file(file, page, Durability::cached);
  load("Page.navigate", {{"url", "file://" + file.string() + address}});
}

void Browser::reload() { load("Page.reload", Json::object()); }

void Browser::resize(int width, int height) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

void Browser::move_in_history(int steps) {
  value_of(fmt::format(
      "new Promise((done) => {{ addEventListener('popstate', () => done(), {{once: true}});"
      "history.go({}); }})",
      steps));
}

std::string Browser::value_of(const std::string& expression) {
  const Json reply =
      call("Runtime.evaluate",
           {{"expression",
             "(async (all, one) => String(await (" + expression +
                 ")))((s) => [...document.querySelectorAll(s)], (s) => document.querySelector(s))"},
            {"awaitPromise", true}});
  if (reply.contains("exceptionDetails")) throw Error("{}: {}", expression, reply["result"].dump());
  return reply["result"].value("value", "");
}

void Browser::press(const std::string& key) {
  const std::map<std::string, int> codes{{"Enter", 13}, {"Escape", 27}, {"End", 35}};
  Json event{{"type", "keyDown"}, {"key", key}};
  if (codes.contains(key)) event["windowsVirtualKeyCode"] = codes.at(key);
  if (key.size() == 1 || key == "Enter") event["text"] = key == "Enter" ? "\r" : key;
  call("Input.dispatchKeyEvent", event);
  event["type"] = "keyUp";
  call("Input.dispatchKeyEvent", event);
}

void Browser::type(const std::string& text) {
  for (const char c : text) press({c});
}

Json Browser::point_at(const std::string& selector, double share) {
  Json event =
      Json::parse(value_of(fmt::format("((node) => {{ node.scrollIntoView({{block: 'nearest'}});"
                                       "const box = node.getBoundingClientRect();"
                                       "return JSON.stringify({{x: box.x + box.width * {}, y: "
                                       "box.y + box.height / 2}}); }})(one({}))",
                                       share, Json(selector).dump())));
  event["type"] = "mouseMoved";
  call("Input.dispatchMouseEvent", event);
  return event;
}

void Browser::click(const std::string& selector) {
  Json event = point_at(selector);
  for (const char* step : {"mousePressed", "mouseReleased"}) {
    event.update({{"type", step}, {"button", "left"}, {"clickCount", 1}});
    call("Input.dispatchMouseEvent", event);
  }
}

}  // namespace clstress::testing
