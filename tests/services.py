"""Discord and a mail server on loopback. The first follows Discord's pages on Execute Webhook and on rate limits."""

import json
import re
import socket
import threading
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

WEBHOOK = "/api/webhooks/223704706495545344/3d89bb7572e0fb30d8128367b3b1b44f"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@dataclass
class Posted:
    content: str
    pinged: set
    files: dict


class Discord(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + WEBHOOK
        self.posts, self.requests, self.replies = [], 0, []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def limit(self, seconds):
        body = {"message": "You are being rate limited.", "retry_after": seconds - 0.43, "global": False}
        self.replies.append((429, body, {"Retry-After": str(seconds)}))

    def execute(self, path, content_type, body):
        if path != WEBHOOK.replace("/api/", "/api/v10/") + "?wait=true":
            return 404, {"message": "Unknown Webhook", "code": 10015}, {}
        payload, files = _parse(content_type, body)
        content, rules = payload.get("content", ""), payload.get("allowed_mentions", {"parse": ["everyone", "users"]})
        listed = {f"files[{each['id']}]" for each in payload.get("attachments", [])}
        if not content or len(content) > 2000 or len(rules.get("users", [])) > 100 or listed - files.keys():
            return 400, {"message": "Invalid Form Body", "code": 50035}, {}
        if any(int(user) >= 2**63 for user in rules.get("users", [])):
            return 400, {"message": "Invalid Form Body", "code": 50035}, {}
        if any(len(data) > 10 << 20 for data in files.values()):
            return 413, {"message": "Request entity too large", "code": 40005}, {}
        named = set(re.findall(r"<@!?(\d+)>", content))
        pinged = named if "users" in rules["parse"] else named & set(rules.get("users", []))
        pinged |= set(re.findall("@everyone|@here", content)) if "everyone" in rules["parse"] else set()
        self.posts.append(Posted(content, pinged, files))
        return 200, {"id": "1", "content": content}, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "2"}


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        server.requests += 1
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"]):
            server.replies.insert(0, (403, {"message": "Blocked: no valid user agent"}, {}))
        reply = (
            server.replies.pop(0) if server.replies else server.execute(self.path, self.headers["Content-Type"], body)
        )
        self.send_response(reply[0])
        for name, value in reply[2].items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply[1]).encode())

    def log_message(self, *args):
        pass


def _parse(content_type, body):
    if content_type == "application/json":
        return json.loads(body), {}
    form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=policy.HTTP)
    parts = {p.get_param("name", header="content-disposition"): p.get_payload(decode=True) for p in form.iter_parts()}
    return json.loads(parts.pop("payload_json")), parts


class Mailbox:
    def __init__(self):
        self.port, self.mails, self.replies = free_port(), [], []
        self.password = "clé du club"
        self.server = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="localhost",
            authenticator=lambda *context: AuthResult(
                success=context[-1].password == self.password.encode(), handled=False
            ),
            auth_require_tls=False,
        )
        self.server.start()

    async def handle_DATA(self, server, session, envelope):
        if self.replies:
            return self.replies.pop(0)
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
