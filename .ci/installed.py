"""Runs the main jobs of an installed package. The argument names an installed extra."""

import sys
from importlib.resources import files

import gridfall
from gridfall import meteor, piet, puyo

assert gridfall.__file__.startswith(sys.prefix)
assert all((files("gridfall") / name).is_file() for name in ("py.typed", "_native.pyi"))

assert piet.walk("AB\nBB") == "AB"
assert puyo.chain("G..\nRG.\nRRG\nRGG") == 2
assert meteor.drop("X\n.\n#") == ".\nX\n#"
assert piet.run(piet.compile("print(int(input()) ** 2)"), "12") == "144\n"
assert puyo.simulate([puyo.Field("RRRR..")]).scores.tolist() == [40]
assert gridfall.evaluate(lambda _, mask: mask.argmax(), range(4), workers=2).games == 4

if "gymnasium" in sys.argv:
    import gymnasium

    envs = gymnasium.make_vec("gridfall.env:gridfall/Puyo-v0", 8)
    envs.reset(seed=0)
    assert envs.step([0] * 8)[0]["field"][:, -2:, 0].all()

print("the installed package works")
