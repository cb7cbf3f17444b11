import assert from "node:assert/strict";
import { test } from "node:test";
import { momentOf, writtenTimes } from "../../static/js/hours/written-times.js";

const BERLIN = "Europe/Berlin";
const pad = (number) => String(number).padStart(2, "0");
const read = (text) =>
  writtenTimes(text, BERLIN)
    .map(({ minutes, zone }) => {
      const clock = `${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
      return zone === BERLIN ? clock : `${clock} ${zone}`;
    })
    .join(", ");

test("times as people write them", () => {
  for (const [text, times] of Object.entries({
    "call at 15:00.": "15:00",
    "at 9:30, or 09:30": "09:30",
    "3pm, 3:30 P.M., 12am or 12 pm?": "15:00, 15:30, 00:00, 12:00",
    "15:00–16:30": "15:00, 16:30",
    "3:00-4:00 pm": "15:00, 16:00",
    "11:00-1:00 pm": "11:00, 13:00",
    "созвон в 9:15, потом в 7 вечера": "09:15, 19:00",
    "в 2:30 дня или в 11:30 ночи": "14:30, 23:30",
    "14:00-15:00 UTC": "14:00 UTC, 15:00 UTC",
    "в 10:00 по Москве": "10:00 Europe/Moscow",
  }))
    assert.equal(read(text), times, text);
});

test("a time is quoted with the zone that it names", () => {
  const quoted = writtenTimes("3pm, 3pm UTC or 10:00 (по Москве)", BERLIN).map((one) => one.typed);
  assert.deepEqual(quoted, ["3pm", "3pm UTC", "10:00 по Москве"]);
});

test("what is no time, or is in a zone that is not known, is left alone", () => {
  for (const text of [
    "10:30:45 ERROR",
    "2027-01-05T15:00",
    "won 2:10, see John 3:16",
    "at 3:30",
    "ran 25:10",
    "10.0.0.12:22 and fe80::12:34",
    "через 2 дня",
    "5 amps",
    "3pm EST",
    "15:00 UTC+3",
    "15:00 your time",
    "9am New York time",
    "в 15:00 по твоему времени",
    "10:00 10:05 10:10 10:15 10:20",
  ])
    assert.equal(read(text), "", text);
});

test("a time is on its writer's day, by the clocks of that hour", () => {
  const at = (sent) => new Date(momentOf({ minutes: 900, zone: BERLIN }, Date.parse(sent)));
  assert.deepEqual(at("2027-01-05T23:30Z"), new Date("2027-01-06T14:00Z"));
  assert.deepEqual(at("2027-03-28T00:30Z"), new Date("2027-03-28T13:00Z"));
});
