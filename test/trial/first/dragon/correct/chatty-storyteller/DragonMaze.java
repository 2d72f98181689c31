import java.io.*;
import java.util.*;

public class DragonMaze
{
	private GamePiece knight, dragon, princess;
	private Random dice = new Random();
	private ArrayList<String> dungeon = new ArrayList<>();
	private boolean rescued;

	public void loadMazeFile(String path) throws IOException
	{
		try (Scanner reader = new Scanner(new FileReader(path)))
		{
			while (reader.hasNextLine())
				dungeon.add(reader.nextLine());
		}
		for (int r = 0; r < dungeon.size(); r++)
			for (int c = 0; c < dungeon.get(r).length(); c++)
			{
				GamePiece found = new GamePiece(r, c, dungeon.get(r).charAt(c));
				if (found.getSymbol() == 'h') knight = found;
				else if (found.getSymbol() == 'D') dragon = found;
				else if (found.getSymbol() == 'P') princess = found;
			}
	}

	public void printMaze()
	{
		System.out.println();
		for (int r = 0; r < dungeon.size(); r++)
			System.out.println(dungeon.get(r));
		System.out.println();
		System.out.println("Our hero stands at " + knight + ".");
		System.out.println("The dragon lurks at " + dragon + ".");
		System.out.println(rescued ? "The princess is safe by your side." : "The princess waits at " + princess + ".");
	}

	public boolean moveHero()
	{
		boolean moved = false;
		char ahead = ' ';
		do
		{
			System.out.print("What will you do, brave one? (w/a/s/d, or f to wait): ");
			String answer = Project2.console.nextLine().trim().toLowerCase();
			if (answer.equals("f"))
			{
				System.out.println("You hold your breath and listen...");
				return false;
			}
			if (answer.length() != 1 || "wsad".indexOf(answer) < 0)
			{
				System.out.println("Alas, I do not understand that command.");
				continue;
			}
			GamePiece step = stepFrom(knight, "wsad".indexOf(answer));
			ahead = getCharAt(step);
			if (ahead == 'F' && !rescued)
				System.out.println("The door is locked! You can't win without the princess.");
			else if (ahead != ' ' && ahead != 'P' && ahead != 'F')
			{
				System.out.println("Ouch! That is solid stone. Choose another way.");
			}
			else
			{
				setCharAt(knight, ' ');
				knight = step;
				if (ahead == 'P')
				{
					rescued = true;
					knight.setSymbol('H');
					System.out.println("You found the princess! Now run for the exit!");
				}
				setCharAt(knight, knight.getSymbol());
				moved = true;
			}
		} while (!moved);
		return ahead == 'F';
	}

	public boolean moveDragon()
	{
		GamePiece step = stepFrom(dragon, dice.nextInt(4));
		if (getCharAt(step) != ' ')
			System.out.println("The dragon bides his time counting treasure.");
		else
		{
			setCharAt(step, 'D');
			setCharAt(dragon, ' ');
			dragon = step;
			System.out.println("You hear heavy footsteps in the dark.");
		}
		return knight.adjacentTo(dragon);
	}

	private GamePiece stepFrom(GamePiece p, int way)
	{
		GamePiece copy = new GamePiece(p.getRowIndex(), p.getColumnIndex(), p.getSymbol());
		if (way == 0) copy.moveUp();
		if (way == 1) copy.moveDown();
		if (way == 2) copy.moveLeft();
		if (way == 3) copy.moveRight();
		return copy;
	}

	private char getCharAt(GamePiece p)
	{
		try { return dungeon.get(p.getRowIndex()).charAt(p.getColumnIndex()); }
		catch (IndexOutOfBoundsException e) { return 'z'; }
	}

	private void setCharAt(GamePiece p, char letter)
	{
		StringBuilder sb = new StringBuilder(dungeon.get(p.getRowIndex()));
		sb.setCharAt(p.getColumnIndex(), letter);
		dungeon.set(p.getRowIndex(), sb.toString());
	}
}
