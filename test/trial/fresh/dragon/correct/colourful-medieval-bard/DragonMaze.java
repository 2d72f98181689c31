import java.io.*;
import java.util.*;

public class DragonMaze
{
	private GamePiece knight, wyrm, maiden;
	private final Random fate = new Random();
	private final ArrayList<String> keep = new ArrayList<>();

	public void loadMazeFile(String scroll) throws IOException
	{
		try (BufferedReader reader = new BufferedReader(new FileReader(scroll)))
		{
			for (String verse = reader.readLine(); verse != null; verse = reader.readLine())
			{
				for (int i = 0; i < verse.length(); i++)
				{
					GamePiece found = new GamePiece(keep.size(), i, verse.charAt(i));
					if (found.getSymbol() == 'h') knight = found;
					if (found.getSymbol() == 'D') wyrm = found;
					if (found.getSymbol() == 'P') maiden = found;
				}
				keep.add(verse);
			}
		}
	}

	public void printMaze()
	{
		System.out.print("\033[H\033[2J");
		System.out.println(Project2.dye(33, "~~~ The Keep of Everlasting Smoulder ~~~") + "\n");
		for (String verse : keep)
		{
			StringBuilder out = new StringBuilder("    ");
			for (char c : verse.toCharArray())
			{
				if (c == 'h' || c == 'H') out.append(Project2.dye(36, "" + c));
				else if (c == 'D') out.append(Project2.dye(31, "D"));
				else if (c == 'P') out.append(Project2.dye(35, "P"));
				else if (c == 'F') out.append(Project2.dye(32, "F"));
				else out.append(c);
			}
			System.out.println(out);
		}
		System.out.printf("%nThy hero standeth at (%d, %d). The dragon lurketh at (%d, %d).%n",
			knight.getRow(), knight.getCol(), wyrm.getRow(), wyrm.getCol());
		if (knight.getSymbol() == 'H')
			System.out.println("The princess rideth upon thy shoulders, and giveth directions.");
		else
			System.out.printf("The princess pineth at (%d, %d).%n", maiden.getRow(), maiden.getCol());
	}

	public boolean moveHero()
	{
		GamePiece stride = null;
		while (stride == null)
		{
			System.out.print("Whither goest thou? [w north, a west, s south, d east, f tarry] ");
			String word = Project2.HERALD.nextLine().trim().toLowerCase();
			if (!word.matches("[wasdf]"))
			{
				System.out.println("Thou speakest in riddles.");
				continue;
			}
			if (word.equals("f")) return false;
			stride = new GamePiece(knight.getRow(), knight.getCol(), knight.getSymbol());
			switch (word)
			{
				case "w" -> stride.moveUp();
				case "a" -> stride.moveLeft();
				case "s" -> stride.moveDown();
				case "d" -> stride.moveRight();
			}
			if (" PF".indexOf(getCharAt(stride)) < 0)
			{
				System.out.println("CLANG! Thy helm ringeth like a bell. Choose anew.");
				stride = null;
			}
		}

		char ground = getCharAt(stride);
		boolean inGateway = knight.getCol() == keep.get(knight.getRow()).length() - 1;
		setCharAt(knight, inGateway ? 'F' : ' ');
		knight = stride;
		if (ground == 'P')
		{
			knight.setSymbol('H');
			Project2.recite("\"Thou art late,\" quoth the princess.");
		}
		setCharAt(knight, knight.getSymbol());
		if (ground == 'F' && knight.getSymbol() == 'h')
			Project2.recite("Daylight! Yet no knight goeth home alone. Turn back!");
		return ground == 'F' && knight.getSymbol() == 'H';
	}

	public boolean moveDragon()
	{
		GamePiece slither = new GamePiece(wyrm.getRow(), wyrm.getCol(), 'D');
		int omen = fate.nextInt(4);
		if (omen == 0) slither.moveUp();
		if (omen == 1) slither.moveDown();
		if (omen == 2) slither.moveLeft();
		if (omen == 3) slither.moveRight();
		if (getCharAt(slither) == ' ')
		{
			setCharAt(wyrm, ' ');
			setCharAt(slither, 'D');
			wyrm = slither;
		}
		return wyrm.adjacentTo(knight);
	}

	private char getCharAt(GamePiece p)
	{
		try { return keep.get(p.getRow()).charAt(p.getCol()); }
		catch (IndexOutOfBoundsException beyondTheMap) { return 'z'; }
	}

	private void setCharAt(GamePiece p, char c)
	{
		StringBuilder verse = new StringBuilder(keep.get(p.getRow()));
		verse.setCharAt(p.getCol(), c);
		keep.set(p.getRow(), verse.toString());
	}
}
