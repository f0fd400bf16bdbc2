from pathlib import Path

import pytest
from faces import BLACK, BLUE, GREEN, RED, WHITE, draw, near, saved, svg, text_of
from PIL import Image, ImageDraw


@pytest.fixture
def art(write):
    def art(*names):
        for shade, name in enumerate(names):
            write(name, saved(Image.new("RGB", (600, 600), (shade, 0, 0)), "png"))

    return art


def found(written):
    drawn = draw(None, [{"name": "Axe", "art": written}])
    files = [Path(picture.file).as_posix() for picture in drawn.pictures]
    return files, [(problem.severity, problem.code) for problem in drawn.problems]


@pytest.mark.parametrize(
    "written",
    [
        *("Axe.png", "axe", "AXE.PNG", "tools/Axe.png", "pictures\\tools\\axe.png", "./Pictures/Tools/axe"),
        *("C:\\Users\\Ann\\game\\pictures\\tools\\Axe.png", "/nowhere/pictures/tools/Axe.png"),
        "https://example.org/up/Axe.png?size=2",
    ],
)
def test_art_is_found_where_people_keep_it(art, written):
    art("pictures/tools/Axe.png", "build/Axe.png", ".old/Axe.png")
    assert found(written) == (["pictures/tools/Axe.png"], [])


def test_another_folders_picture_is_never_taken_in_silence(art):
    art("red/back.png", "blue/back.png")
    assert found("green/back.png") == ([], [("error", "missing-art")])
    assert found("back.png") == ([], [("error", "ambiguous-art")])


def test_a_hint_offers_only_pictures(art):
    art("art/shield.png")
    assert "Did you mean" not in draw(None, [{"name": "A", "art": "cards.svg"}]).problems[0].message
    assert 'Did you mean "art/shield.png"' in draw(None, [{"name": "A", "art": "sheild"}]).problems[0].message


def test_a_web_address_is_a_warning(here):
    assert found("https://example.org/axe.png") == ([], [("warning", "web-art")])


@pytest.mark.parametrize("items", [None, "- picture: '{art}'"])
def test_an_icons_name_is_an_icon(here, items):
    drawn = draw(items, [{"name": "Axe", "art": "Shield Halved"}])
    assert ({picture.part for picture in drawn.pictures}, drawn.problems) == ({"shield-halved"}, [])


def test_a_token_is_the_games_own_picture_before_any_other(write):
    write("img/heart.svg", svg('<circle cx="5" cy="5" r="4"/>'))
    drawn = draw(None, [{"name": "Axe", "text": "Pay :heart: :skull: :zzz:"}])
    assert [(picture.file.name, picture.part) for picture in drawn.pictures] == [
        ("heart.svg", ""),
        ("icons.json", "skull"),
    ]
    assert text_of(drawn.face) == "Axe Pay :zzz:"


def finished(write, image, kind="png"):
    write(f"a.{kind}", saved(image, kind))
    return draw(None, [{"name": "Axe", "front": f"a.{kind}", "back": f"a.{kind}"}])


def test_a_landscape_front_is_turned_and_its_back_the_other_way(write):
    image = Image.new("RGB", (900, 600), GREEN)
    image.paste(RED, (0, 0, 90, 600))
    image.paste(BLUE, (810, 0, 900, 600))
    drawn = finished(write, image)
    assert ([drawn.at(30, y, bleed=3) for y in (-2, 2, 88)], drawn.problems) == ([RED, RED, BLUE], [])
    drawn.face = drawn.pieces[0].back
    assert drawn.at(30, 2) == BLUE


def test_much_cropping_is_a_warning(write):
    assert "31% of it" in finished(write, Image.new("RGB", (900, 900), RED)).problem("cropped").message


def rounded(mode, outside):
    image = Image.new(mode, (600, 900), outside)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 599, 899), 35, RED, BLACK, 15)
    return image


@pytest.mark.parametrize(("mode", "outside", "kind"), [("RGBA", (0, 0, 0, 0), "png"), ("RGB", WHITE, "jpeg")])
def test_rounded_corners_and_the_bleed_take_the_borders_colour(write, mode, outside, kind):
    drawn = finished(write, rounded(mode, outside), kind)
    assert all(
        near(drawn.at(x, y, bleed=3), BLACK, 30) for x, y in ((0.3, 0.3), (-2.5, -2.5), (60, 90), (-2.5, 40))
    )
    assert near(drawn.at(30, 45), RED)


def test_a_rounded_picture_with_no_border_keeps_its_colours(write):
    image = Image.new("RGB", (600, 900), GREEN)
    image.paste(BLUE, (0, 450, 600, 900))
    image.putalpha(rounded("RGBA", (0, 0, 0, 0)).getchannel("A"))
    drawn = finished(write, image)
    assert [drawn.at(x, y, bleed=3) for x, y in ((0.2, 0.2), (-0.5, -0.5), (60, 90))] == [GREEN, GREEN, BLUE]
