"""Scripts that watch a page's WebSocket, and that slow it down."""

# Holds back each message, in order, by a random time of up to so many milliseconds.
LAG = """(longest) => {
    const [later, now] = [setTimeout, performance.now.bind(performance)];
    const delayed = (run) => {
        let queue = Promise.resolve();
        return function (message) {
            const due = now() + longest * Math.random();
            queue = queue
                .then(() => new Promise((resolve) => later(resolve, due - now())))
                .then(() => run.call(this, message));
        };
    };
    const socket = WebSocket.prototype;
    const { set } = Object.getOwnPropertyDescriptor(socket, "onmessage");
    socket.send = delayed(socket.send);
    Object.defineProperty(socket, "onmessage", {
        set(listener) { set.call(this, delayed(listener)); },
    });
}"""

# Defines `window.answered()`, which waits until the server has answered all that the page asked.
# In Socket.IO's framing, a request starts with 42 and its number, and its reply with 43.
COUNT_REQUESTS = r"""() => {
    const later = setTimeout;
    const socket = WebSocket.prototype;
    const { set } = Object.getOwnPropertyDescriptor(socket, "onmessage");
    const { send } = socket;
    let [newest, unanswered] = [null, 0];
    socket.send = function (message) {
        if (/^42\d/.test(message)) unanswered++;
        send.call(this, message);
    };
    Object.defineProperty(socket, "onmessage", {
        set(listener) {
            [newest, unanswered] = [this, 0];
            set.call(this, (message) => {
                if (this === newest && /^43\d/.test(message.data)) unanswered--;
                listener(message);
            });
        },
    });
    window.answered = async () => {
        for (let tries = 0; unanswered && newest.readyState === WebSocket.OPEN; tries++) {
            if (tries > 5000) throw new Error("The server has not answered.");
            await new Promise((resolve) => later(resolve, 5));
        }
    };
}"""
