import java.util.Collections;
import java.util.List;

/**
 * An Amazons bot in Java. It prefers to shoot next to enemy amazons.
 *
 * <p>System.out belongs to the protocol: print your own notes to System.err.
 */
public class Bot {
  /** How much it prefers those arrows. */
  static final Amazons.Option AIM = new Amazons.Option("Aim", 100, 0, 200);

  static int mobility(Amazons.Position position, char side) {
    return position.amazons(side).stream().mapToInt(at -> position.reach(at, at).size()).sum();
  }

  /** Your strategy goes here. There is always a legal move. */
  static Amazons.Move chooseMove(Amazons.Position position, long milliseconds) {
    List<Amazons.Square> mine = position.amazons(position.toMove);
    List<Amazons.Square> enemies = position.amazons(position.opponent());
    mine.removeIf(amazon -> position.reach(amazon, amazon).isEmpty());
    List<Amazons.Move> moves = position.movesOf(mine.get(Amazons.random.nextInt(mine.size())));
    Collections.shuffle(moves, Amazons.random);
    Amazons.Move best = null;
    int bestScore = -1;
    long nodes = 0;
    for (Amazons.Move move : moves) {
      boolean isAimed = enemies.stream().anyMatch(move.arrow()::touches);
      int score = (isAimed ? AIM.value : 0) + Amazons.random.nextInt(100);
      if (score > bestScore) {
        best = move;
        bestScore = score;
      }
      if (Amazons.shouldStop(++nodes)) break;
    }
    int lead = mobility(position, position.toMove) - mobility(position, position.opponent());
    Amazons.report(nodes, 20 * lead);
    return best;
  }

  public static void main(String[] arguments) {
    Amazons.serve("My Java bot", Bot::chooseMove);
  }
}
