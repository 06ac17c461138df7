List<Task<int>> withResults = [Fail(200, "slow "), Fail(100, "quick ")];
try { await Task.WhenAll(withResults); } catch (Exception error) { Console.Write(error.Message); }
List<Task> without = [Fail(200, "slow "), Fail(100, "quick ")];
try { await Task.WhenAll(without); } catch (Exception error) { Console.Write(error.Message); }

async Task<int> Fail(int delay, string message)
{
    await Task.Delay(delay);
    throw new Exception(message);
}
