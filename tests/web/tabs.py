"""A form left open in a browser's tab, which posts its inputs as the page last gave them."""

from html.parser import HTMLParser


class Tab:
    """It holds the form that has the input named `holding`."""

    def __init__(self, browser, url, holding="_opened"):
        self.browser, self.url, self.holding = browser, url, holding
        self._show(browser.get(url))

    def __getitem__(self, name):
        """The input's last value, as a flag or a row of chips has an empty one before it."""
        return self.inputs[name][-1]

    def type(self, **values):
        self.inputs |= {name: value if isinstance(value, list) else [str(value)] for name, value in values.items()}
        return self

    def tick(self, name, value):
        self.inputs[name].append(value)
        return self

    def post(self, **extra):
        """As the page does when it is edited, polls or is saved. A reply that has the form replaces it."""
        reply = self.browser.post(self.url, self.inputs | extra)
        if reply.status_code != 302:
            self._show(reply)
        return reply

    def confirm(self, **extra):
        self.post()
        return self.post(_confirm="1", **extra)

    def _show(self, reply):
        self.text, reader = reply.text, _Forms()
        reader.feed(reply.text)
        self.inputs = next((form for form in reader.forms if self.holding in form), {})


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._select, self._textarea = [], None, None

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag == "form":
            self.forms.append({})
        elif tag == "input" and name and kind != "file":
            if kind not in ("checkbox", "radio") or ("checked" in attributes and "disabled" not in attributes):
                self.forms[-1].setdefault(name, []).append(attributes.get("value") or "")
        elif tag == "textarea" and name:
            self._textarea = self.forms[-1][name] = [""]
        elif tag == "select":
            self._select = self.forms[-1][name] = []
        elif tag == "option" and (not self._select or "selected" in attributes):
            self._select[:] = [attributes.get("value") or ""]

    def handle_data(self, data):
        if self._textarea:
            self._textarea[0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._textarea = None
