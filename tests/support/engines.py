"""The site's real worker, started once and lent to page after page, since a start takes seconds.

It runs in a page of its own. In every other page, `Worker` is only a line to it.
"""

import shutil

import assemble

_LENDER = """() => {
    const worker = new Worker("worker.js", { type: "module" });
    const line = new BroadcastChannel("engine");
    const next = (key) => new Promise((resolve) => {
        worker.onmessage = ({ data }) => key in data && resolve(data);
    });
    window.idle = next("ready");
    line.onmessage = ({ data: { id, call } }) => {
        window.idle = window.idle.then(async () => {
            worker.postMessage(call);
            line.postMessage({ id, reply: await next("outcome") });
        });
    };
}"""

_BORROWER = """if (!location.pathname.endsWith(".txt")) window.Worker = class {
    #line = new BroadcastChannel("engine");
    constructor() {
        setTimeout(() => this.onmessage({ data: { ready: true } }));
    }
    #ask(call, id = crypto.randomUUID()) {
        this.#line.postMessage({ id, call });
        return new Promise((resolve) => {
            this.#line.onmessage = ({ data }) => data.id === id && resolve(data.reply);
        });
    }
    async postMessage(call) {
        this.onmessage({ data: await this.#ask(call) });
    }
}"""

_FORGET = """async () => {
    await window.idle;
    localStorage.clear();
    await new Promise((resolve) => (indexedDB.deleteDatabase("tilewise /").onsuccess = resolve));
    await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
}"""


def quick_copy(site, folder):
    """The site, with searches at a small effort."""
    worker = shutil.copytree(site, folder) / "python.js"
    before, after = worker.read_text("utf-8").split("TILEWISE_HOME:")
    worker.write_text(f'{before}TILEWISE_EFFORT: "0.01", TILEWISE_HOME:{after}', "utf-8")
    assemble.write_service_worker(folder)
    return folder


class Engine:
    def __init__(self, context):
        self.context, self._lender = context, context.new_page()
        self._lender.goto("licences.txt")
        self._lender.evaluate(_LENDER)
        context.add_init_script(_BORROWER)

    def forget(self):
        """Make the browser that of a new player."""
        for page in self.context.pages[1:]:
            page.close()
        self._lender.evaluate(_FORGET)
