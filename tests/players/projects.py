"""Small bots in folders and repositories, and a way to see one move."""

import subprocess

from arena import View
from arena.game.allowance import Allowance
from arena.players import digest_bot
from arena.players.preparation import prepare
from arena.players.process.launch import launched
from arena.players.sources.arguments import parse_bot

PATIENT = Allowance(60, 60)
VIEW = View(("HHHH",) * 4, 1, (0, 0), seed=5)

# It answers with the number in its data file and the one in its package.
PACKAGE = {
    "arena.toml": 'entry = "solver.bot:move"',
    "solver/bot.py": """
        from solver.numbers import Y
        def move(view, x=None):
            return int(open("data.txt").read()) if x is None else x, Y
    """,
    "solver/numbers.py": "Y = 2",
    "data.txt": "1",
}

# Each of these opens closed cells one at a time: the first, or the last once FIRST is edited to 0.
C_BOT = {
    "arena.toml": 'command = "./bot"\nbuild = "cc -o bot bot.c"',
    ".gitignore": "bot",
    "bot.c": r"""
        #include <stdio.h>
        #include <string.h>
        #define FIRST 1
        int main(void) {
            static char line[1 << 16];
            while (fgets(line, sizeof line, stdin)) {
                int x = 0, y = 0, bx = -1, by = 0;
                for (char *c = strstr(line, "\"rows\":[") + 8; *c != ']'; c++) {
                    if (*c == ',') { x = 0; y++; }
                    else if (*c != '"') {
                        if (*c == 'H' && (bx < 0 || !FIRST)) { bx = x; by = y; }
                        x++;
                    }
                }
                printf("{\"open\": [[%d, %d]]}\n", bx, by);
                fflush(stdout);
            }
        }
    """,
}
JAVA_BOT = {
    "arena.toml": 'command = "java -Xmx256m -cp out Bot"\nbuild = "javac -d out Bot.java"',
    ".gitignore": "out",
    "Bot.java": r"""
        public class Bot {
            static final int FIRST = 1;
            public static void main(String[] words) {
                var lines = new java.util.Scanner(System.in);
                while (lines.hasNextLine()) {
                    String rows = lines.nextLine().split("\"rows\":\\[\"")[1].split("\"]")[0];
                    int width = rows.indexOf('"');
                    String cells = rows.replace("\",\"", "");
                    int at = FIRST == 1 ? cells.indexOf('H') : cells.lastIndexOf('H');
                    System.out.println("{\"open\": [[" + at % width + "," + at / width + "]]}");
                }
            }
        }
    """,
}


def write(programs, folder, files):
    for name, text in files.items():
        programs.write(f"{folder}/{name}", text)
    return programs.folder / folder


def git(folder, *arguments):
    author = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    command = ["git", *author, *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def commit(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Change the bot")


def prepared(typed, allowance=PATIENT, note=print):
    return prepare(parse_bot(typed), allowance, note, trial=False)


def identity(typed):
    """The bot's parameters, any command, and the digests of its listed files."""
    bot = prepared(typed)
    return bot.parameters, bot.code.command, frozenset(digest_bot(bot.code).items())


def first_move(typed, allowance=PATIENT, note=print):
    with launched(prepared(typed, allowance, note), allowance) as player:
        return player.move(VIEW)[0]
