"""CLEVR's scenes, as its files have them.

pyshape ask examples/clevr/scenes.json --world 0 "What color is the cube behind the metal ball?"
"""
