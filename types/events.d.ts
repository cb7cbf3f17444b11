// What the WebSocket carries, which OpenAPI cannot describe. See "Live events" in docs/api.md.
type InChat = { chat_id: number };
type Written = InChat & {
  revision: number;
  message: Message;
  /** Of the root, if the message is in a thread. */
  thread_summary?: Message["thread_summary"];
};

interface ServerEventFields {
  ready: {};
  resync: Partial<InChat>;
  message: Written & { client_id: string | null };
  message_changed: Written;
  trimmed: InChat & { revision: number; first_seq: number };
  joined: InChat;
  left: InChat;
  chat_changed: InChat;
  retention_changed: InChat;
  delayed_changed: InChat;
  unread_changed: { chat_id: number | null; thread: number | null };
  saved_changed: InChat & { seq: number; saved: boolean };
  read: InChat & { user_id: number; seq: number };
  typing: InChat & { user_id: number; name: string; is_bot: boolean };
  vk_desk_changed: InChat;
  vk_typing: InChat & { peer_id: number; user_id: number; name: string; writing: boolean };
  sidebar_changed: {};
  notification: { notification: { tag: string; title: string; body: string; url: string } };
  push_tested: { device: Schemas["Device"] };
  ephemeral: InChat & {
    id: string;
    thread: number | null;
    message: Message | null;
    ticket: string | null;
  };
  availability_changed: { user_id: number };
  person_changed: { person: Person; former_name: string };
}

type ServerEvents = { [Type in keyof ServerEventFields]: { type: Type } & ServerEventFields[Type] };
type ServerEvent = ServerEvents[keyof ServerEvents];
