"""A site replaces only a site of its own kind, and never shares a folder with anything private."""

import shutil
from pathlib import Path

import pytest

import arena
from arena.storage import FileKind, FolderKind, check_outputs, write_pages
from arena.web import render
from tests.storage.test_overwriting import SAMPLES

STORED = sorted(Path(__file__).parents[1].glob("samples/sites-*/*"))
WITH_PAGES = set(FolderKind) - {FolderKind.RESULTS}
PRIVATE = (
    *(FileKind.GAMES, FileKind.GRADES, FileKind.ENTRY_LIST, FileKind.MARKDOWN),
    FolderKind.FEEDBACK,
)
SITE = FolderKind.TOURNAMENT


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(kind, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    if kind is FolderKind.ROOM:
        path.mkdir()
        page = render("room/results.html", code="A", table=[], races=[], other_rooms=[])
        (path / "index.html").write_text(page)
    elif isinstance(kind, FolderKind):
        write_pages(path, kind, {"index.html": "A page"})
    else:
        path.write_bytes(SAMPLES[kind])


def assert_takes_only(kind, folder):
    check_outputs({kind: folder})
    for other in WITH_PAGES - {kind}:
        with pytest.raises(ValueError, match=f"holds {kind.words}, which {other.words} may not"):
            check_outputs({other: folder})


@pytest.mark.parametrize("kind", sorted(WITH_PAGES, key=str))
def test_pages_are_replaced_by_their_own_kind_and_by_no_other(kind):
    write(kind, Path("pages"))
    assert_takes_only(kind, Path("pages"))


@pytest.mark.parametrize("sample", STORED, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_site_of_every_stored_format_is_known_as_its_own_kind(sample):
    shutil.copytree(sample, "pages")
    assert_takes_only(FolderKind(sample.name), Path("pages"))


def test_each_run_writes_its_own_kind_of_site_again_and_again():
    options = {"boards": 2, "jobs": 1}
    for _ in range(2):
        arena.run_tournament(["random"], level="easy", html="a", **options)
        arena.sweep(["random"], ["easy"], html="b", **options)
        arena.review("random", "exact", level="easy", limit=0, html="c", **options)
        arena.compare("a=random", "b=random", level="easy", html="d", **options)
    with pytest.raises(ValueError, match="holds the site of a tournament"):
        arena.review("no-such-bot", html="a")


def test_writing_again_replaces_a_sites_own_files_and_no_others(tmp_path):
    write_pages(tmp_path, SITE, {"index.html": "1", "games/0-1.html": "1"})
    (tmp_path / "games/mine.html").write_text("mine")
    write_pages(tmp_path, SITE, {"index.html": "2", "games/0-2.html": "2"})
    with pytest.raises(ValueError, match=r"mine\.html is not the arena's to replace"):
        write_pages(tmp_path, SITE, {"index.html": "3", "games/mine.html": "3"})
    pages = {path.name: path.read_text() for path in tmp_path.rglob("*.html")}
    assert pages == {"index.html": "2", "0-2.html": "2", "mine.html": "mine"}


def test_a_sites_list_of_files_cannot_name_one_outside_it():
    Path("site").mkdir()
    Path("site/arena-site.json").write_text('{"format":2,"files":["../kept.html"],"kind":"sweep"}')
    Path("kept.html").touch()
    write_pages(Path("site"), FolderKind.SWEEP, {"index.html": ""})
    assert Path("kept.html").exists()


@pytest.mark.parametrize("private", PRIVATE)
@pytest.mark.parametrize("site", [SITE, FolderKind.REVIEW, FolderKind.ROOM])
def test_nothing_private_shares_a_sites_folder_in_any_order(site, private):
    with pytest.raises(ValueError, match="is private"):
        check_outputs({site: Path("together"), private: Path("together/deep/kept")})
    assert not Path("together").exists()

    write(site, Path("first"))
    Path("link").symlink_to("first")
    for path in "first/deep/kept", "link/kept":
        with pytest.raises(ValueError, match="is private"):
            check_outputs({private: Path(path)})

    write(private, Path("last/deep/kept"))
    with pytest.raises(ValueError, match="last/deep/kept is private"):
        check_outputs({site: Path("last")})


@pytest.mark.parametrize("out", ["site", "site/deep/results"])
def test_results_and_a_site_are_kept_apart_in_any_order(out):
    with pytest.raises(ValueError, match="is private"):
        arena.run_tournament(["no-such-bot"], out=out, html="site")
    arena.run_tournament(["random"], boards=1, out=out)
    with pytest.raises(ValueError, match=r"results\.sqlite is private"):
        arena.run_tournament(["no-such-bot"], html="site")
    shutil.rmtree("site")
    write(SITE, Path("site"))
    with pytest.raises(ValueError, match="is private"):
        arena.run_tournament(["no-such-bot"], out=out)


def test_a_servers_data_does_not_go_into_a_site(programs):
    write(SITE, Path("site"))
    assert "is private" in programs.run("serve", "--port", 0, "--data", "site/data", code=2)[1]


def test_a_site_may_lie_inside_a_private_folder_or_another_site():
    for _ in range(2):
        arena.run_tournament(["random"], level="easy", boards=1, out="out", html="out/site")
        arena.sweep(["random"], ["easy"], boards=1, html="out/site/sweep")
    assert len(list(Path("out").rglob("index.html"))) == 2


def test_a_picture_may_be_published_since_it_holds_no_seed():
    options = {"level": "easy", "boards": 1, "seed": "hush", "markdown": "a.md"}
    arena.run_tournament(["random"], html="site", svg="site/a.svg", **options)
    assert "seed hush" in Path("a.md").read_text()
    assert "hush" not in Path("site/a.svg").read_text()
