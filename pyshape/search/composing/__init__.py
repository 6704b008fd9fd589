"""Builds worlds from what captions say, as a person would draw them.

`casting` lists the objects that a text calls for, `styling` and `sizing` give them their looks,
`placing` puts them together and `framing` fits them in the picture. All of it is guesswork: a
world counts only once the rules have given it the verdicts.
"""
