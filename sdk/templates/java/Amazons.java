import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** The rules and the stdio protocol, for Bot.java. You should not need to change this file. */
final class Amazons {
  static final char WHITE = 'Q';
  static final char BLACK = 'q';
  static final char ARROW = '*';
  static final char EMPTY = '.';

  /** Seeded by the host before each game, so that a run can be repeated. */
  static final Random random = new Random();

  private static final Map<String, Option> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private static final Option seed = new Option("Seed", 0, 0, Integer.MAX_VALUE);

  /** The limits of the move in hand. Each is Long.MAX_VALUE unless the host has asked for it. */
  static long mostNodes;

  static long depth;
  private static long deadline;

  /** A whole number that the host can set and tune. Make each one before {@code serve}. */
  static final class Option {
    int value;
    private final String declaration;

    Option(String name, int usual, int low, int high) {
      value = usual;
      declaration = name + " type spin default " + usual + " min " + low + " max " + high;
      options.put(name, this);
    }
  }

  /** True once the time is spent, or the bot has looked at enough positions. */
  static boolean shouldStop(long nodes) {
    return nodes >= mostNodes || System.currentTimeMillis() > deadline;
  }

  /** The score is in hundredths of a square, for the side to move. */
  static void report(long nodes, int score) {
    System.out.println("info nodes " + nodes + " score cp " + score);
  }

  /** (0, 0) is a1, at the bottom left. */
  record Square(int x, int y) {
    static Square parse(String text) {
      int letters = Character.isLetter(text.charAt(1)) ? 2 : 1;
      int x = 26 * (letters - 1) + text.charAt(letters - 1) - 'a';
      return new Square(x, Integer.parseInt(text.substring(letters)) - 1);
    }

    boolean touches(Square other) {
      return Math.abs(x - other.x) <= 1 && Math.abs(y - other.y) <= 1;
    }

    @Override
    public String toString() {
      return (x >= 26 ? "a" : "") + (char) ('a' + x % 26) + (y + 1);
    }
  }

  record Move(Square from, Square to, Square arrow) {
    static Move parse(String text) {
      String[] squares = text.split("[-/]");
      return new Move(Square.parse(squares[0]), Square.parse(squares[1]), Square.parse(squares[2]));
    }

    @Override
    public String toString() {
      return from + "-" + to + "/" + arrow;
    }
  }

  static final class Position {
    final char[][] board; // board[y][x]
    char toMove;

    Position() {
      this("3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3", "w");
    }

    Position(String ranks, String side) {
      String[] rows =
          Pattern.compile("\\d+")
              .matcher(ranks)
              .replaceAll(run -> String.valueOf(EMPTY).repeat(Integer.parseInt(run.group())))
              .split("/");
      board = new char[rows.length][];
      for (int y = 0; y < rows.length; y++) board[y] = rows[rows.length - 1 - y].toCharArray();
      toMove = side.equals("w") ? WHITE : BLACK;
    }

    char opponent() {
      return toMove == WHITE ? BLACK : WHITE;
    }

    /** Off the board counts as an arrow. */
    char at(int x, int y) {
      return y >= 0 && y < board.length && x >= 0 && x < board[y].length ? board[y][x] : ARROW;
    }

    List<Square> amazons(char side) {
      List<Square> squares = new ArrayList<>();
      for (int y = 0; y < board.length; y++) {
        for (int x = 0; x < board[y].length; x++) {
          if (board[y][x] == side) squares.add(new Square(x, y));
        }
      }
      return squares;
    }

    /** The squares a queen move from {@code from}, with {@code vacated} counted as empty. */
    List<Square> reach(Square from, Square vacated) {
      List<Square> squares = new ArrayList<>();
      for (int dx = -1; dx <= 1; dx++) {
        for (int dy = -1; dy <= 1; dy++) {
          if (dx == 0 && dy == 0) continue;
          int x = from.x + dx;
          int y = from.y + dy;
          for (; at(x, y) == EMPTY || (x == vacated.x && y == vacated.y); x += dx, y += dy) {
            squares.add(new Square(x, y));
          }
        }
      }
      return squares;
    }

    List<Move> movesOf(Square amazon) {
      List<Move> moves = new ArrayList<>();
      for (Square to : reach(amazon, amazon)) {
        for (Square arrow : reach(to, amazon)) moves.add(new Move(amazon, to, arrow));
      }
      return moves;
    }

    boolean hasMove() {
      return amazons(toMove).stream().anyMatch(amazon -> !reach(amazon, amazon).isEmpty());
    }

    void play(Move move) {
      board[move.from.y][move.from.x] = EMPTY;
      board[move.to.y][move.to.x] = toMove;
      board[move.arrow.y][move.arrow.x] = ARROW;
      toMove = opponent();
    }

    void undo(Move move) {
      toMove = opponent();
      board[move.arrow.y][move.arrow.x] = EMPTY;
      board[move.to.y][move.to.x] = EMPTY;
      board[move.from.y][move.from.x] = toMove;
    }
  }

  private static Position readPosition(List<String> words) {
    Position position =
        words.get(1).equals("fen") ? new Position(words.get(2), words.get(3)) : new Position();
    if (words.contains("moves")) {
      for (String move : words.subList(words.indexOf("moves") + 1, words.size())) {
        position.play(Move.parse(move));
      }
    }
    return position;
  }

  private static long numberAfter(String name, List<String> words, long otherwise) {
    return words.contains(name) ? Long.parseLong(words.get(words.indexOf(name) + 1)) : otherwise;
  }

  private static void setOption(List<String> words) {
    if (!words.contains("value")) return;
    Option option = options.get(String.join(" ", words.subList(2, words.indexOf("value"))));
    if (option != null) option.value = (int) numberAfter("value", words, 0);
    if (option == seed) random.setSeed(seed.value);
  }

  /** Returns the milliseconds to think for. */
  private static long readLimits(List<String> words, char side) {
    String clock = side == WHITE ? "wtime" : "btime";
    long milliseconds = numberAfter("movetime", words, numberAfter(clock, words, 2000) / 20);
    mostNodes = numberAfter("nodes", words, Long.MAX_VALUE);
    depth = numberAfter("depth", words, Long.MAX_VALUE);
    boolean isCounted = words.contains("nodes") || words.contains("depth");
    boolean isTimed = words.contains("movetime") || words.contains(clock) || !isCounted;
    deadline = isTimed ? System.currentTimeMillis() + milliseconds * 4 / 5 : Long.MAX_VALUE;
    return milliseconds;
  }

  static void serve(String name, BiFunction<Position, Long, Move> chooseMove) {
    Position position = new Position();
    for (Scanner input = new Scanner(System.in); input.hasNextLine(); System.out.flush()) {
      List<String> words = List.of(input.nextLine().trim().split("\\s+"));
      switch (words.get(0)) {
        case "uci" -> {
          System.out.println("id name " + name);
          options.values().forEach(each -> System.out.println("option name " + each.declaration));
          System.out.println("uciok");
        }
        case "isready" -> System.out.println("readyok");
        case "setoption" -> setOption(words);
        case "position" -> position = readPosition(words);
        case "go" -> {
          long milliseconds = readLimits(words, position.toMove);
          Object move = position.hasMove() ? chooseMove.apply(position, milliseconds) : "none";
          System.out.println("bestmove " + move);
        }
        case "quit" -> System.exit(0);
        default -> {}
      }
    }
  }
}
