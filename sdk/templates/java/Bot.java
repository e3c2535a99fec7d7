import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * An Amazons bot in Java. It prefers to shoot next to enemy amazons.
 *
 * <p>System.out belongs to the protocol: print your own notes to System.err.
 */
public class Bot {
  /** Your strategy goes here. There is always a legal move. */
  static Amazons.Move chooseMove(Amazons.Position position, long milliseconds) {
    List<Amazons.Square> mine = position.amazons(position.toMove);
    List<Amazons.Square> enemies = position.amazons(position.opponent());
    mine.removeIf(amazon -> position.reach(amazon, amazon).isEmpty());
    List<Amazons.Move> moves = position.movesOf(mine.get(Amazons.random.nextInt(mine.size())));
    Collections.shuffle(moves, Amazons.random);
    return Collections.max(
        moves, Comparator.comparing(move -> enemies.stream().anyMatch(move.arrow()::touches)));
  }

  public static void main(String[] arguments) {
    Amazons.serve("My Java bot", Bot::chooseMove);
  }
}
