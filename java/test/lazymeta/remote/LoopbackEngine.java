package lazymeta.remote;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;
import weka.experiment.RemoteEngine;

/** WEKA's remote engine on loopback alone. By itself it would listen on every interface. */
public final class LoopbackEngine extends RMISocketFactory {
  private LoopbackEngine() {}

  /** Takes the options of {@link RemoteEngine}. */
  public static void main(String[] options) throws IOException {
    setSocketFactory(new LoopbackEngine());
    RemoteEngine.main(options);
  }

  @Override
  public ServerSocket createServerSocket(int port) throws IOException {
    return new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return new Socket(InetAddress.getLoopbackAddress(), port);
  }
}
