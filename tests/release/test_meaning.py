"""Search by meaning and the likeness of low reminders, with the real model, which is downloaded."""

import os
import re
import shutil
import socket
from pathlib import Path

import psutil
import pytest
from huggingface_hub import constants, hf_hub_download

from guardian.daemon.similar_titles import alike_pairs
from guardian.settings.schema import Search
from tests.rig.product import Product
from tests.rig.waiting import wait_until
from tests.rig.x11 import Desktop

pytestmark = pytest.mark.timeout(900)

MODEL = Search().model
TO_THE_HUB = re.compile("HF_|SSL_|.*_(PROXY|CA_BUNDLE)$", re.IGNORECASE)
FILES = ("tokenizer.json", "onnx/model.onnx")


@pytest.fixture
def product():
    """With this machine's way to the hub, and its cache of models."""
    desktop = Desktop()
    try:
        desktop.start()
        product = Product(desktop)
        product.env |= {name: value for name, value in os.environ.items() if TO_THE_HUB.match(name)}
        product.env["HF_HUB_CACHE"] = constants.HF_HUB_CACHE
        yield product
    finally:
        desktop.close()


@pytest.fixture
def no_hub(product, tmp_path):
    """An empty cache, and in place of the hub a port that nothing listens on."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        product.env["HF_ENDPOINT"] = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        product.env["HF_HUB_CACHE"] = str(tmp_path / "cache")
        yield


def titles(product, query):
    return [each["title"] for each in product.json("search", query)]


def test_the_model_is_fetched_only_once_turned_on_and_then_finds_by_meaning(product, tmp_path):
    product.env["HF_HUB_CACHE"] = str(tmp_path / "cache")
    for priority in ("low", "normal", "urgent"):
        product.command("remind", "call the dentist", "--priority", priority)
    product.command("remind", "change the tyres")
    assert titles(product, "teeth") == []
    assert not (tmp_path / "cache").exists()
    product.configure(search={"semantic": True})
    urgent, normal, low = (each["score"] for each in product.json("search", "teeth"))
    assert (urgent / normal, low / normal) == pytest.approx((1.5, 0.7), abs=0.01)


def test_without_the_hub_words_are_searched_and_a_folder_serves(product, no_hub, tmp_path):
    product.command("remind", "call the dentist")
    product.configure(search={"semantic": True})
    done = product.command("search", "dentist")
    assert "call the dentist" in done.stdout
    (complaint,) = done.stderr.splitlines()
    assert "set search.model to a folder" in complaint
    (tmp_path / "model/onnx").mkdir(parents=True)
    for name in FILES:
        shutil.copy(hf_hub_download(MODEL, name), tmp_path / "model" / name)
    product.configure(search={"model": str(tmp_path / "model")})
    assert titles(product, "teeth") == ["call the dentist"]


def test_a_running_instance_merges_rewordings_and_never_loads_the_model(product):
    for title in ("organize the photos", "sort out and organise my pictures", "change the tyres"):
        product.command("remind", title)
    product.start()
    assert "(3 items)" in product.command("brief").stdout
    product.command("config", "set", "search.semantic", "true")
    wait_until(lambda: "(2 items)" in product.command("brief").stdout, "the merge", timeout=600)
    loaded = {Path(each.path).name for each in psutil.Process(product.process.pid).memory_maps()}
    assert not any("onnx" in name or "tokenizers" in name or "umath" in name for name in loaded)
    product.command("config", "set", "search.semantic", "false")
    assert "(3 items)" in product.command("brief").stdout


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("fix the bike", "repair my bicycle", True),
        ("read saved articles", "go through the articles I saved", True),  # a cosine of 0.72
        ("cancel gym membership", "quit the gym", False),  # 0.66
        ("call mom", "call dad", False),
        ("pay invoice 1041", "settle invoice 1042", False),
        ("wash the car", "wash and sell the car", False),
    ],
)
def test_titles_are_alike_from_seven_tenths_unless_a_detail_differs(one, other, alike):
    assert bool(alike_pairs(MODEL, [one, other])) == alike
