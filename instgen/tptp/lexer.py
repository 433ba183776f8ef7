"""TPTP text to tokens, one at a time."""

from typing import Final, NoReturn, final

from instgen.tptp.szs import ProblemError, Status

END: Final = 0
PUNCTUATION: Final = 1
WORD: Final = 2  # lower-case or 'quoted'
UPPER_WORD: Final = 3
DOLLAR_WORD: Final = 4
NUMBER: Final = 5
OBJECT: Final = 6

_LONG_OPERATORS: Final = ("<=>", "<~>", "=>", "<=", "~|", "~&", "!=")


@final
class Lexer:
    """`token` is the current token. With `dollar_in_names`, as in old iProver output, a name
    may contain `$`."""

    def __init__(self, text: str, file: str, dollar_in_names: bool) -> None:
        self.text = text
        self.file = file
        self.dollar_in_names = dollar_in_names
        self.token = ""
        self.kind = END
        self.start = 0
        self.end = 0
        self.advance()

    def advance(self) -> None:
        start = self.start = self._skip_layout(self.end)
        code = self._code(start)
        end = start + 1
        if code < 0:
            self.kind = END
            end = start
        elif _is_lower(code) or _is_upper(code) or code == ord("$"):
            self.kind = WORD if _is_lower(code) else UPPER_WORD if _is_upper(code) else DOLLAR_WORD
            end = self._word_end(end + 1 if code == ord("$") == self._code(end) else end)
        elif code == ord("'") or code == ord('"'):
            self.kind = WORD if code == ord("'") else OBJECT
            end = self._quote_end(end, code)
        elif _is_digit(code) or (_is_sign(code) and _is_digit(self._code(end))):
            self.kind = NUMBER
            end = self._number_end(end)
        else:
            self.kind = PUNCTUATION
            if code == ord("<") or code == ord("=") or code == ord("~") or code == ord("!"):
                end = self._operator_end(start)
        self.end = end
        self.token = self.text[start:end]
        if code == ord("'") and _is_lower(self._code(start + 1)):
            if self._word_end(start + 1) == end - 1:
                self.token = self.text[start + 1 : end - 1]

    def accept(self, token: str) -> bool:
        if self.token != token:
            return False
        self.advance()
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            self.unexpected(f"'{token}'")

    def unexpected(self, wanted: str) -> NoReturn:
        found = "the end of the file" if self.kind == END else repr(self.token[:40])
        self.fail(f"expected {wanted} but found {found}", Status.SYNTAX_ERROR)

    def fail(self, message: str, status: Status, at: int = -1) -> NoReturn:
        raise ProblemError(f"{self.place(self.start if at < 0 else at)}: {message}", status)

    def place(self, offset: int) -> str:
        line = self.text.count("\n", 0, offset) + 1
        column = offset - self.text.rfind("\n", 0, offset)
        return f"{self.file}:{line}:{column}"

    def _code(self, at: int) -> int:
        return ord(self.text[at]) if at < len(self.text) else -1

    def _skip_layout(self, at: int) -> int:
        while True:
            code = self._code(at)
            if code == ord(" ") or ord("\t") <= code <= ord("\r") or code == 0xFEFF:
                at += 1
            elif code == ord("%"):
                while code >= 0 and code != ord("\n") and code != ord("\r"):
                    at += 1
                    code = self._code(at)
            elif code == ord("/") and self._code(at + 1) == ord("*"):
                close = self.text.find("*/", at + 2)
                if close < 0:
                    self.fail("this comment is never closed", Status.SYNTAX_ERROR, at)
                at = close + 2
            else:
                return at

    def _word_end(self, at: int) -> int:
        while True:
            code = self._code(at)
            if not (_is_lower(code) or _is_digit(code) or code == ord("_") or _is_upper(code)):
                if code != ord("$") or not self.dollar_in_names:
                    return at
            at += 1

    def _quote_end(self, at: int, quote: int) -> int:
        while True:
            code = self._code(at)
            if code == quote:
                return at + 1
            if code < 0 or code == ord("\n"):
                self.fail("this quote is never closed", Status.SYNTAX_ERROR)
            if 0xDC80 <= code <= 0xDCFF:
                self.fail("this name is not UTF-8", Status.SYNTAX_ERROR, at)
            at += 2 if code == ord("\\") else 1

    def _number_end(self, at: int) -> int:
        while True:
            code = self._code(at)
            if code == ord("e") or code == ord("E"):
                gap = 2 if _is_sign(self._code(at + 1)) else 1
            else:
                gap = 1 if code == ord(".") or code == ord("/") else 0
            if not _is_digit(self._code(at + gap)):
                return at
            at += gap + 1

    def _operator_end(self, start: int) -> int:
        if self._code(start + 1) != ord(" "):
            ahead = self.text[start : start + 3]
            for operator in _LONG_OPERATORS:
                if ahead.startswith(operator):
                    return start + len(operator)
        return start + 1


def _is_lower(code: int) -> bool:
    return ord("a") <= code <= ord("z")


def _is_upper(code: int) -> bool:
    return ord("A") <= code <= ord("Z")


def _is_digit(code: int) -> bool:
    return ord("0") <= code <= ord("9")


def _is_sign(code: int) -> bool:
    return code == ord("+") or code == ord("-")
