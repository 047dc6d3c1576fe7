"""An event loop on which time passes only when everything is waiting."""

import asyncio
import selectors


class _Skipping(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything waits, and nothing will ever happen"
        self.now += timeout and timeout + 1e-6  # a little more, which rounding cannot lose
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    """What would run in a thread runs on the loop, after `lag()` seconds, by way of `call`."""

    def __init__(self):
        self._skipping = _Skipping()
        super().__init__(self._skipping)
        self._clock_resolution = 1e-6  # after months a nanosecond is lost in rounding
        self.lag = lambda: 0
        self.call = lambda work: work()

    def time(self):
        return self._skipping.now

    def jump(self, seconds):
        """Let time pass with nothing running, as on a machine that is asleep."""
        self._skipping.now += seconds

    def run_in_executor(self, _, work, *arguments):
        """As in a thread, the work is done even if nobody waits for it any longer."""
        future, call = self.create_future(), self.call

        def run():
            try:
                result = call(lambda: work(*arguments))
            except BaseException as error:  # pytest's time limit too, which the loop would swallow
                return future.done() or future.set_exception(error)
            return future.done() or future.set_result(result)

        self.call_later(self.lag(), run)
        return future
