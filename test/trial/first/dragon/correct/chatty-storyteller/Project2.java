import java.io.IOException;
import java.util.Scanner;

public class Project2
{
	static Scanner console = new Scanner(System.in);

	public static void main(String[] args) throws IOException
	{
		DragonMaze quest = new DragonMaze();
		quest.loadMazeFile(args[0]);
		System.out.println("~~~~~~~~~~ THE DRAGON MAZE ~~~~~~~~~~");
		System.out.println("A terrible dragon (D) has stolen the princess (P)!");
		System.out.println("You (h) must find her and reach the exit (F) to win.");
		System.out.println("But beware: get too close to the beast and it is GAME OVER.");
		System.out.print("Press Enter to begin your quest...");
		console.nextLine();

		while (true)
		{
			quest.printMaze();
			if (quest.moveHero())
			{
				System.out.println("\nYou burst into the sunlight with the princess. YOU WIN!");
				break;
			}
			if (quest.moveDragon())
			{
				quest.printMaze();
				System.out.println("\nWHOOSH! You are now a small pile of ashes. GAME OVER.");
				break;
			}
		}
		System.out.println("Thanks for playing!");
	}
}
