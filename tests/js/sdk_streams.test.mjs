// The real SDKs' streams, against a loopback server that sees the connection close.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";

import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";

import { compile } from "../../bindings/js/dist/index.js";

const EVENTS = JSON.parse(readFileSync(new URL("../python/stream_events.json", import.meta.url)));
const GOOD = '{"currency": "EUR", "note": "Lunch at the café"}';
const BAD = '{"currency": "YEN", "note": "Lunch';
const PATIENCE = { timeout: 20_000 };
const contract = compile({
  properties: { currency: { enum: ["EUR", "USD"] }, note: { type: "string" } },
});

function frames(events, text) {
  const frame = (event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  return events.map(frame).join("").replaceAll('"TEXT"', JSON.stringify(text));
}

/** It never ends the bad reply, so only the client can close that. */
async function serve(context, api, text) {
  const { open, piece, close } = EVENTS[api];
  const server = createServer((request, response) => {
    request.resume();
    response.on("close", () => server.emit("hung up"));
    response.writeHead(200, { "content-type": "text/event-stream" });
    const pieces = text.match(/.{1,4}/g).map((part) => frames(piece, part));
    response.write(frames(open, "") + pieces.join(""));
    if (text !== BAD) {
      response.end(frames(close, text));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return { baseURL: `http://127.0.0.1:${server.address().port}`, hungUp: once(server, "hung up") };
}

function routeOf(api, baseURL) {
  const options = { baseURL, apiKey: "none", maxRetries: 0 };
  if (api === "chat") {
    return new OpenAI(options).chat.completions;
  }
  return api === "responses" ? new OpenAI(options).responses : new Anthropic(options).messages;
}

const REQUEST = { model: "m", messages: [], max_tokens: 99 };
const WAYS = {
  create: (api, baseURL) => routeOf(api, baseURL).create({ ...REQUEST, stream: true }),
  helper: (api, baseURL) => routeOf(api, baseURL).stream(REQUEST),
  fetch: async (api, baseURL) => (await fetch(baseURL)).body,
};

for (const api of Object.keys(EVENTS)) {
  for (const [way, ask] of Object.entries(WAYS)) {
    test(`${api} by ${way}: a good reply passes, for a slow reader too`, PATIENCE, async (t) => {
      const { baseURL, hungUp } = await serve(t, api, GOOD);
      const watch = contract.watch(await ask(api, baseURL));
      await hungUp;
      await new Promise((resume) => setTimeout(resume, 30));
      const events = [];
      for await (const event of watch) {
        events.push(event);
      }
      assert.ok(events.length > (way === "fetch" ? 0 : GOOD.length / 4));
      assert.deepEqual([watch.result.verdict, watch.result.value], ["pass", JSON.parse(GOOD)]);
    });

    test(`${api} by ${way}: a lost reply is hung up on`, PATIENCE, async (t) => {
      const { baseURL, hungUp } = await serve(t, api, BAD);
      const watch = contract.watch(await ask(api, baseURL));
      const { verdict, findings } = await watch.finish();
      await hungUp;
      assert.ok(watch.stopped);
      assert.deepEqual([verdict, findings[0].instance_location], ["fail", "/currency"]);
    });
  }

  test(`${api}: closing an unread watch hangs up`, PATIENCE, async (t) => {
    const { baseURL, hungUp } = await serve(t, api, BAD);
    const watch = contract.watch(await WAYS.create(api, baseURL));
    await watch.return();
    await hungUp;
    assert.throws(() => watch.result, /not read to its end/);
  });
}
