import copy
import pickle
import runpy
import unittest
from xml.etree import ElementTree

import numpy as np
from amazons import BLACK, WHITE, Board, Move, flip_diagonal, flip_horizontal, flip_vertical
from helpers import ROOT, STARTS, positions_of, random_game

TEMPLATE = runpy.run_path(ROOT / "sdk/templates/python/amazons.py")


class Boards(unittest.TestCase):
    def test_the_moves_are_those_of_the_templates_own_rules(self):
        for start in STARTS:
            for board, move in positions_of(random_game(start, 1)):
                expected = sorted(map(str, TEMPLATE["Position"](board.fen()).legal_moves()))
                self.assertEqual(sorted(map(str, board.legal_moves)), expected)
                self.assertEqual(board.legal_moves.count(), len(expected))
                self.assertIn(move, board.legal_moves)
                self.assertEqual(board.move_of(board.actions_of(move)), move)

    def test_squares_are_read_by_name(self):
        board = Board("q29/28*Q w")
        self.assertEqual(
            list(map(board.piece_at, ("a2", "a1", "ac1", "AD1"))), ["q", None, "*", "Q"]
        )
        for square in ("a0", "a3", "ae1", "a", "", 5):
            self.assertRaisesRegex(ValueError, "a1 to ad2", board.piece_at, square)

    def test_pop_undoes_push(self):
        game = random_game("8x8", 2)
        self.assertEqual(game.winner(), WHITE if len(game.move_stack) % 2 else BLACK)
        self.assertEqual(game.result(), "1-0" if game.winner() == WHITE else "0-1")
        for before, move in reversed(list(positions_of(game))):
            self.assertEqual((game.pop(), game), (move, before))
        self.assertEqual((game.winner(), game.result()), (None, "*"))
        self.assertRaisesRegex(IndexError, "no move", game.pop)

    def test_a_position_is_equal_however_it_was_reached(self):
        first, second = Board(), Board(" StartPos ")
        for move in ("d1-d2/d3", "d10-d9/d8", "g1-g2/g3"):
            first.push(move)
        for move in ("G1 G2 G3", "d10d9,d9d8", Move.from_uci("d1d2d3")):
            second.push(move)
        self.assertEqual(len({first, second, Board(first.fen())}), 1)
        self.assertNotEqual(first, Board(first.fen()[:-1] + "w"))
        self.assertNotEqual(first, first.fen())
        self.assertEqual(len({Move("d1-d2/d3"), Move("d1d2d3"), "d1-d2/d3"}), 2)

    def test_copies_keep_the_moves_and_share_nothing(self):
        game = random_game("6x6", 3)
        end, moves = game.fen(), game.move_stack
        pickled = [pickle.loads(pickle.dumps(game, protocol)) for protocol in (0, 2, 5)]
        for twin in (game.copy(), copy.copy(game), copy.deepcopy(game), *pickled):
            self.assertEqual((twin, twin.move_stack, twin.root()), (game, moves, Board("6x6")))
            twin.pop()
            self.assertEqual((game.fen(), game.move_stack), (end, moves))

    def test_symmetries_carry_the_moves_planes_and_territory(self):
        for start, count in (("8x8", 8), ("q1*2/5/Q3q b", 4)):
            game = random_game(start, 4)
            game.pop()
            self.assertEqual(len(set(game.symmetries())), count)
            for flip in (flip_vertical, flip_horizontal, flip_diagonal, np.rot90):
                image = game.transform(flip)
                self.assertEqual(len(image.move_stack), len(game.move_stack))
                self.assertEqual(image.root(), game.root().transform(flip))
                np.testing.assert_array_equal(image.territory(), flip(game.territory()))
                np.testing.assert_array_equal(image.planes(), [flip(p) for p in game.planes()])
        self.assertEqual(Board("2q/Q*1 w").transform(flip_diagonal).fen(), "1q/*1/Q1 w")

    def test_territory_is_for_the_side_to_move(self):
        self.assertEqual(Board("Q2*q1/1*1*** w").territory().sum(), 4 - 1)
        self.assertEqual(Board("Q2*q1/1*1*** b").territory().sum(), 1 - 4)
        self.assertEqual(Board("Q4q w").territory().tolist(), [[0] * 6])

    def test_the_picture_has_each_piece(self):
        board = Board("6x6")
        board.push("b1-b4/d4")
        picture = ElementTree.fromstring(board._repr_svg_())
        shapes = [len(picture.findall(f".//{{*}}{tag}")) for tag in ("rect", "path", "circle")]
        self.assertEqual(shapes, [36, 8, 1])

    def test_bad_input_says_why_and_changes_nothing(self):
        board = Board("6x6")
        for error, phrase, call, argument in (
            (ValueError, "neither a board's name", Board, "9x9"),
            (ValueError, "limit of 52", Board, "53 w"),
            (ValueError, "foreign character", Board, "é w"),
            (TypeError, "not a board", Board, 10),
            (ValueError, "off the 6x6 board", board.push, "b1-b99/a1"),
            (ValueError, "is black, and white is to move", board.push, "b6-b5/b4"),
            (ValueError, "not a move", board.push, "b1-b4"),
            (ValueError, "not a move", board.push, "é" * 99),
            (TypeError, "not a move", board.push, None),
            (ValueError, "from 0 to 35", board.planes, [36]),
            (ValueError, "at least 0", board.action_mask, [-1]),
            (TypeError, "whole number", board.planes, [1.5]),
            (ValueError, "3 actions", board.move_of, [31, 25]),
            (ValueError, "blocked at b6", board.move_of, [31, 1, 0]),
            (ValueError, "'queen' or 'king'", board.territory, "rook"),
            (ValueError, "no symmetry", board.transform, np.zeros_like),
        ):
            with self.subTest(argument), self.assertRaisesRegex(error, phrase):
                call(argument)
        self.assertEqual((board, board.move_stack), (Board("6x6"), []))
