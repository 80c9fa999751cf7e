"""A command's sender is answered first, and every browser gets its own packets in order."""

from hexfall.web.sockets.outbox import Outbox


def new_outbox(on_write=lambda *_: None):
    written, due = [], []

    def write(browser, packet):
        written.append((browser, packet))
        on_write(browser, packet)

    return Outbox(write, due.append), written, due


def test_an_answer_follows_its_senders_update_and_precedes_the_others():
    outbox, written, due = new_outbox()
    outbox.send_soon(["ana", "ben", "gm"], "update")
    outbox.send_now("ben", "answer")
    assert written == [("ben", "update"), ("ben", "answer")]
    due.pop()()
    assert written[2:] == [("ana", "update"), ("gm", "update")]
    assert not due


def test_held_packets_keep_their_order():
    outbox, written, due = new_outbox()
    outbox.send_soon(["ana"], 1)
    outbox.send_soon(["ben", "ana"], 2)
    due.pop()()
    assert written == [("ana", 1), ("ana", 2), ("ben", 2)]


def test_a_packet_that_a_write_causes_is_sent_too():
    def drop_ana(browser, _):
        if browser == "ana":
            outbox.send_soon(["ben"], "ana has left")

    outbox, written, due = new_outbox(drop_ana)
    outbox.send_soon(["ben", "ana"], "update")
    due.pop()()
    assert written == [("ben", "update"), ("ana", "update"), ("ben", "ana has left")]
