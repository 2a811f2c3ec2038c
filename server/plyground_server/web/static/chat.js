// The chat of one match or, with none named, of the lobby.

import { h } from "./dom.js";
import { form } from "./forms.js";
import { hint } from "./notices.js";

const MOST_LINES = 200;

export function chat(link, match = null) {
  const log = h("div", { role: "log", "aria-label": "Chat", tabindex: 0 });
  const words = { "aria-label": "Message", placeholder: "Say something" };
  const input = h("input", { maxlength: 500, autocomplete: "off", enterkeyhint: "send", ...words });
  const send = async () => {
    const text = input.value;
    if (text.trim()) await link.request("chat", { text, match });
    input.value = input.value.replace(text, "");
  };
  link.on("chat", (said) => {
    if (said.match !== match) return;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    log.append(h("p", h("strong", h("bdi", said.name)), " ", h("bdi", said.text)));
    if (log.children.length > MOST_LINES) log.firstChild.remove();
    if (atEnd) log.scrollTop = log.scrollHeight;
    // On a phone, a match's chat is far below its board.
    const isUnseen = match && log.getBoundingClientRect().bottom > innerHeight;
    if (isUnseen && said.name !== link.me.name) hint(`${said.name}: ${said.text}`);
  });
  return h("div.chat", log, form(send, h("div.inline", input, h("button", "Send"))));
}
