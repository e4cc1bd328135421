"""All that a front end may ask. `api.Api` is the way in.

An operation needs the engine. It is declared in `operations`, sent by `client`, and done in
`handlers`: by the running program, or in the caller's process if none runs. It answers with one of
the `results`. The other parts of the API work in the caller's process.
"""
