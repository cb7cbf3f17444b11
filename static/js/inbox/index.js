// The inbox's addresses, and what it adds to every message's menu.
import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { addMessageAction } from "../messages/menu-items.js";
import { addRoute } from "../router.js";
import { toast, toastError } from "../toast.js";

addRoute({
  path: /^\/$/,
  keep: true,
  open: async () => new (await import("./inbox.js")).InboxView(),
});
addRoute({
  path: /^\/unread$/,
  open: async (_parts, signal) => new (await import("./all-unread.js")).AllUnreadView(signal),
});
addRoute({
  path: /^\/saved$/,
  keep: true,
  open: async () => (await import("./saved.js")).savedView(),
});

addMessageAction(
  ({ kind, chat_id, seq }, { thread }) =>
    kind === "text" &&
    seq !== thread && {
      label: gettext("Mark unread"),
      icon: "mail",
      run: () => api.post(`/chats/${chat_id}/unread`, { seq, thread }).catch(toastError),
    },
);
addMessageAction(
  ({ kind, chat_id, seq }) =>
    kind === "text" && {
      label: gettext("Save for later"),
      icon: "bookmark",
      run: () =>
        api
          .put(`/chats/${chat_id}/messages/${seq}/save`)
          .then(
            () => toast(gettext("Saved for later. You will find it in the inbox.")),
            toastError,
          ),
    },
);
addMessageAction(
  (message) =>
    message.kind === "text" && {
      label: gettext("Forward…"),
      icon: "arrow-right",
      run: async () => (await import("./forward.js")).forward(message),
    },
);
