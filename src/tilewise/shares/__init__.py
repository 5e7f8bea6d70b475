"""Other people's results: share text, and the chats and files that hold it.

A share is a header, such as "Wordle 1,724 3/6", with a grid of squares. A post is one message.
`files` turns a file into posts, `text` finds their shares, and `share_filter` counts each once.
`one_game` reads the results of a game that only looks like Wordle, for its league.
"""
