"""A loopback server that speaks the chat, Responses and Anthropic formats, and fails on request."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def _prompt(body):
    if "contents" in body:
        return "", _text(body["contents"][-1]["parts"])
    messages = body.get("messages") or body["input"]
    system = body.get("system") or body.get("instructions") or messages[0]["content"]
    questions = [_text(message["content"]) for message in messages if message["role"] == "user"]
    return _text(system), ([question for question in questions if question.startswith('{"')] or questions)[-1]


def _reply(path, text, ending):
    """`ending` is stop, length or refusal."""
    if path.endswith("/messages"):
        reason = {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}[ending]
        content = (
            [{"type": "text", "text": text}] if text else [{"type": "thinking", "thinking": "Hm", "signature": "s"}]
        )
        usage = {
            "input_tokens": 100,
            "output_tokens": 20,
            "cache_read_input_tokens": 0,
            "cache_creation_input_tokens": 0,
        }
        return {
            "id": "1",
            "type": "message",
            "role": "assistant",
            "content": content,
            "stop_reason": reason,
            "usage": usage,
        }
    if path.endswith("/api/chat"):
        return {
            "message": {"role": "assistant", "content": text},
            "done": True,
            "prompt_eval_count": 100,
            "eval_count": 20,
        }
    if path.endswith(":generateContent"):
        candidate = {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}
        return {
            "candidates": [candidate],
            "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 20, "totalTokenCount": 120},
        }
    if path.endswith("/responses"):
        part = {"type": "refusal", "refusal": "No."} if ending == "refusal" else {"type": "output_text", "text": text}
        cut = ending == "length"
        return {
            "id": "1",
            "status": "incomplete" if cut else "completed",
            "incomplete_details": {"reason": "max_output_tokens"} if cut else None,
            "output": [
                {"type": "reasoning", "summary": []}
                if cut
                else {"type": "message", "role": "assistant", "content": [part]}
            ],
            "usage": {"input_tokens": 100, "output_tokens": 20},
        }
    message = {
        "role": "assistant",
        "content": text or None,
        "refusal": "No." if ending == "refusal" else None,
    }
    choice = {"index": 0, "message": message, "finish_reason": "length" if ending == "length" else "stop"}
    return {"id": "1", "choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}


class Provider(ThreadingHTTPServer):
    """`fault(body, number)` gives None, "hang", "refusal", "length", bytes, or a status with what to send."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.closing = script, [], threading.Event()
        self.keys, self.is_ollama = [], False
        self.fault = lambda body, number: None
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        is_version = self.server.is_ollama and self.path == "/api/version"
        self._send(*(200, b'{"version": "0.24.0"}') if is_version else (404, b"{}"))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, body))
        sent = (self.headers.get(name) for name in ("x-api-key", "x-goog-api-key", "api-key", "Authorization"))
        self.server.keys.append(next(filter(None, sent), "").removeprefix("Bearer "))
        match fault := self.server.fault(body, len(self.server.requests)):
            case "hang":
                self.server.closing.wait(30)
            case bytes():
                self._send(200, fault)
            case (status, dict() as content):
                self._send(status, json.dumps(content).encode())
            case (status, message, headers):
                kinds = {
                    401: "authentication_error",
                    404: "not_found_error",
                    429: "rate_limit_error",
                    500: "api_error",
                }
                error = {"type": kinds.get(status, "invalid_request_error"), "message": message}
                self._send(status, json.dumps({"type": "error", "error": error}).encode(), headers)
            case _:
                demos = [_text(each["content"]) for each in body.get("messages", [])[1:-1]]
                text = "" if fault else self.server.script.answer(*_prompt(body), demos)
                self._send(
                    200,
                    json.dumps({"model": body.get("model"), **_reply(self.path, text, fault or "stop")}).encode(),
                )

    def _send(self, status, content, headers=None):
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **(headers or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
