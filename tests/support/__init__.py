"""What the tests of several folders share: real servers, and waiting for them."""
