import java.util.Scanner;

public class Project2
{
	static final Scanner HERALD = new Scanner(System.in);

	static String dye(int hue, String cloth)
	{
		return "\033[1;" + hue + "m" + cloth + "\033[0m";
	}

	static void recite(String verse)
	{
		System.out.println(verse);
		try { Thread.sleep(400); } catch (InterruptedException e) { }
	}

	public static void main(String[] args) throws Exception
	{
		DragonMaze quest = new DragonMaze();
		quest.loadMazeFile(args.length > 0 ? args[0] : "maze.txt");
		System.out.println("   |>>>        |>>>");
		System.out.println("  _|_ _ _ _ _ _|_");
		System.out.println(" |  DRAGON MAZE  |");
		System.out.println(" |_____|^^^|_____|\n");
		recite("Hark! A princess, locked in stone,");
		recite("waits for thee, and thee alone.");
		recite("Bring her out and glory win; meet the beast, be burnt within.");
		System.out.print("\nStrike ENTER to lower the drawbridge...");
		HERALD.nextLine();

		for (;;)
		{
			quest.printMaze();
			if (quest.moveHero())
			{
				quest.printMaze();
				recite(dye(32, "HUZZAH! YOU WIN!"));
				System.out.println("They shall sing of this for at least a fortnight.");
				break;
			}
			if (quest.moveDragon())
			{
				quest.printMaze();
				recite("The beast draweth breath...");
				System.out.println(dye(31, "Thou art a small, brave heap of ash. GAME OVER."));
				break;
			}
		}
	}
}
