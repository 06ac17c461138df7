// refused: write a sleep
#[tokio::main]
async fn main() {
    let _ = tokio::net::TcpStream::connect("example.org:80").await;
}
