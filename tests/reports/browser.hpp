// Drives Chromium through its DevTools pipe, so that keys, clicks, the history and the clipboard
// are the browser's own.
#pragma once

#include <string>

#include "core/descriptor.hpp"
#include "core/json.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"

namespace clstress::testing {

class Browser {
 public:
  Browser();

  // Loads the page anew, at the address that follows its file's name.
  void open(const std::string& page, const std::string& address = "");
  void reload();
  void resize(int width, int height);
  void move_in_history(int steps);

  // The value of a JavaScript expression, as text. It may use all(selector) and one(selector).
  std::string value_of(const std::string& expression);
  void press(const std::string& key);  // "j", "Enter"
  void type(const std::string& text);
  void click(const std::string& selector);
  // Moves the pointer to this share of the element's width.
  Json point_at(const std::string& selector, double share = 0.5);

 private:
  Json call(const std::string& method, const Json& parameters = Json::object());
  Json receive();
  void load(const std::string& method, const Json& parameters);

  ScratchFolder folder_;
  Descriptor commands_;
  Descriptor replies_;
  Process chromium_;
  std::string unread_;
  std::string session_;
  int calls_ = 0;
  int pages_ = 0;
  bool has_loaded_ = false;
};

}  // namespace clstress::testing
