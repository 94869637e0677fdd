name: Book
on: [push, pull_request]
permissions:
  contents: read
jobs:
  book:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      @TYPESETTER@
      - run: cargo test
      - run: cargo run -- build
      - uses: actions/upload-artifact@v4
        with:
          name: book
          path: |
            book.pdf
            book.html
